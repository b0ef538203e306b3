import { create, toBinary } from "@bufbuild/protobuf";
import {
  AttributeProto_AttributeType as AttributeType,
  TensorProto_DataLocation as DataLocation,
  TensorProto_DataType as DataType,
  ModelProtoSchema,
} from "onnx-buf";
import { InferenceSession, Tensor as RuntimeTensor } from "onnxruntime-node";
import type { Attribute, Operation, Tensor, TensorData, TensorGraph, Value } from "./graph.ts";

/** A graph's inputs, by name. */
export type Feeds = Readonly<Record<string, Tensor<Float32Array | BigInt64Array>>>;

export interface Program<Result = Tensor<Float32Array>> {
  /** Runs the graph. It blocks the thread until it ends. */
  run(inputs: Feeds): Promise<Result>;
  /** Frees the weights now, since the collector cannot see how large they are. */
  release(): Promise<void>;
}

const IR_VERSION = 9n;
const CONTRIB = "com.microsoft";
const OPSETS = [
  { domain: "", version: 20n },
  { domain: CONTRIB, version: 1n },
];

export async function compile(graph: TensorGraph, output: Value): Promise<Program> {
  const { run, release } = await compileAll(graph, [output]);
  return { run: async (inputs) => (await run(inputs))[0], release };
}

/** The runtime's own `threads` may change the order of sums, and so the last bits of a result. */
export async function compileAll(
  graph: TensorGraph,
  outputs: readonly Value[],
  threads = 1,
): Promise<Program<Tensor<Float32Array>[]>> {
  const session = await InferenceSession.create(serialize(graph, outputs), {
    externalData: [...graph.constants].flatMap(([path, { data }]) =>
      isLarge(data) ? { path, data: bytesOf(data) } : [],
    ),
    intraOpNumThreads: threads,
    // Threads that spin between runs would take the processor from the caller.
    extra: { session: { force_spinning_stop: "1" } },
    // Shapes change from run to run, so a plan of memory for each would only pile up.
    enableMemPattern: false,
    // Our graphs choose their own fused operators. The optimizer would put slower ones in.
    graphOptimizationLevel: "basic",
    logSeverityLevel: 3,
  });
  const run = async (inputs: Feeds) => {
    const feeds = Object.entries(inputs).map(([name, { shape, data }]) => {
      // The runtime refuses shared memory.
      const own = data.buffer instanceof SharedArrayBuffer ? data.slice() : data;
      return [name, new RuntimeTensor(own instanceof Float32Array ? "float32" : "int64", own, shape)];
    });
    const results = await session.run(Object.fromEntries(feeds));
    return outputs.map((name) => ({ shape: results[name].dims, data: results[name].data as Float32Array }));
  };
  return { run, release: () => session.release() };
}

/** Weights are handed over beside the graph, since writing them into it would copy them several times. */
const isLarge = (data: TensorData) => data.byteLength > 1 << 14;

const bytesOf = (data: TensorData) =>
  new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);

function serialize({ inputs, constants, operations }: TensorGraph, outputs: readonly Value[]): Uint8Array {
  const declare = (name: string, type: "float" | "int64") => ({
    name,
    type: {
      value: { case: "tensorType", value: { elemType: type === "float" ? DataType.FLOAT : DataType.INT64 } },
    } as const,
  });
  const graph = {
    name: "wenmai",
    input: [...inputs].map(([name, type]) => declare(name, type)),
    output: [...new Set(outputs)].map((name) => declare(name, "float")),
    node: operations.map(toNode),
    initializer: [...constants].map(([name, { shape, data }]) => ({
      name,
      dims: shape.map(BigInt),
      dataType: typeOf(data),
      ...(isLarge(data)
        ? { dataLocation: DataLocation.EXTERNAL, externalData: [{ key: "location", value: name }] }
        : { rawData: bytesOf(data) }),
    })),
  };
  return toBinary(
    ModelProtoSchema,
    create(ModelProtoSchema, { irVersion: IR_VERSION, opsetImport: OPSETS, graph }),
  );
}

function typeOf(data: TensorData): DataType {
  if (data instanceof Float32Array) return DataType.FLOAT;
  if (data instanceof BigInt64Array) return DataType.INT64;
  return data instanceof Int8Array ? DataType.INT8 : DataType.UINT8;
}

function toNode({ type, inputs, attributes, output }: Operation) {
  return {
    domain: type.startsWith(CONTRIB) ? CONTRIB : "",
    opType: type.slice(type.lastIndexOf(".") + 1),
    input: [...inputs],
    output: [output],
    attribute: Object.entries(attributes).map(([name, value]) => ({ name, ...toAttribute(value) })),
  };
}

function toAttribute(value: Attribute) {
  if (typeof value === "number") return { type: AttributeType.INT, i: BigInt(value) };
  if (typeof value === "string") return { type: AttributeType.STRING, s: new TextEncoder().encode(value) };
  if ("float" in value) return { type: AttributeType.FLOAT, f: value.float };
  return { type: AttributeType.INTS, ints: value.map(BigInt) };
}
