import { create, toBinary } from "@bufbuild/protobuf";
import { AttributeProto_AttributeType, ModelProtoSchema, TensorProto_DataType } from "onnx-buf";
import { InferenceSession, Tensor } from "onnxruntime-node";
import type { Matrix } from "../core/matrix.ts";

const OPSET = 17;
const IR_VERSION = 8n;

/** An ONNX operator over float matrices, with integer attributes, as a function. */
export async function compileOperator(
  opType: string,
  inputs: readonly string[],
  attributes: Readonly<Record<string, number>>,
): Promise<(...matrices: Matrix[]) => Promise<Matrix>> {
  const floats = (name: string) => ({
    name,
    type: { value: { case: "tensorType", value: { elemType: TensorProto_DataType.FLOAT } } } as const,
  });
  const attribute = Object.entries(attributes).map(([name, value]) => ({
    name,
    type: AttributeProto_AttributeType.INT,
    i: BigInt(value),
  }));
  const model = create(ModelProtoSchema, {
    irVersion: IR_VERSION,
    opsetImport: [{ version: BigInt(OPSET) }],
    graph: {
      name: opType,
      node: [{ opType, input: [...inputs], output: ["result"], attribute }],
      input: inputs.map(floats),
      output: [floats("result")],
    },
  });
  // One thread: the runtime's own threads would change the order of sums, and so the result, with their number.
  const session = await InferenceSession.create(toBinary(ModelProtoSchema, model), { intraOpNumThreads: 1 });

  return async (...matrices) => {
    const feeds = matrices.map(({ rows, cols, data }, i) => [
      inputs[i],
      new Tensor(unshared(data), [rows, cols]),
    ]);
    const { result } = await session.run(Object.fromEntries(feeds));
    return { rows: result.dims[0], cols: result.dims[1], data: result.data as Float32Array };
  };
}

/** The runtime refuses shared memory. */
function unshared(data: Float32Array): Float32Array {
  return data.buffer instanceof SharedArrayBuffer ? data.slice() : data;
}
