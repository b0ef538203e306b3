/** A graph as an ONNX model. The few fields are written by number, since loading the whole schema slows every thread's start. */
import { PbfWriter } from "pbf";
import type { Attribute, Operation, Tensor, TensorData, TensorGraph, Value } from "./graph.ts";

/** From onnx.proto: the field numbers of each message, then the enumerations. */
const MODEL = { irVersion: 1, graph: 7, opsetImport: 8 };
const OPSET = { domain: 1, version: 2 };
const GRAPH = { node: 1, name: 2, initializer: 5, input: 11, output: 12 };
const NODE = { input: 1, output: 2, opType: 4, attribute: 5, domain: 7 };
const ATTRIBUTE = { name: 1, f: 2, i: 3, s: 4, ints: 8, type: 20 };
const TENSOR = { dims: 1, dataType: 2, name: 8, rawData: 9, externalData: 13, dataLocation: 14 };
const ENTRY = { key: 1, value: 2 };
const VALUE_INFO = { name: 1, type: 2 };
const TYPE = { tensorType: 1, elemType: 1 };
const ATTRIBUTE_TYPE = { float: 1, int: 2, string: 3, ints: 7 };
const DATA_TYPE = { float: 1, uint8: 2, int8: 3, int64: 7 };
const EXTERNAL = 1;

const IR_VERSION = 9;
const CONTRIB = "com.microsoft";
const OPSETS = { "": 20, [CONTRIB]: 1 };

/** A nested list is a message. */
type Field = readonly [
  tag: number,
  value: number | string | Uint8Array | { readonly float: number } | readonly Field[],
];

/** Large constants are handed over beside the model, since writing them into it would copy them several times. */
export function serialize({ inputs, constants, operations }: TensorGraph, outputs: readonly Value[]) {
  const graph: Field[] = [
    [GRAPH.name, "wenmai"],
    ...repeated(
      GRAPH.input,
      [...inputs].map(([name, type]) => valueInfoOf(name, DATA_TYPE[type])),
    ),
    ...repeated(
      GRAPH.output,
      [...new Set(outputs)].map((name) => valueInfoOf(name, DATA_TYPE.float)),
    ),
    ...repeated(GRAPH.node, operations.map(nodeOf)),
    ...repeated(GRAPH.initializer, [...constants].map(tensorOf)),
  ];
  const opsets = Object.entries(OPSETS).map(([domain, version]): Field[] => [
    [OPSET.domain, domain],
    [OPSET.version, version],
  ]);
  const writer = new PbfWriter();
  write(
    [[MODEL.irVersion, IR_VERSION], ...repeated(MODEL.opsetImport, opsets), [MODEL.graph, graph]],
    writer,
  );
  return {
    model: writer.finish(),
    externalData: [...constants].flatMap(([path, { data }]) =>
      isLarge(data) ? { path, data: bytesOf(data) } : [],
    ),
  };
}

const repeated = (tag: number, values: readonly Field[1][]) => values.map((value): Field => [tag, value]);
const isLarge = (data: TensorData) => data.byteLength > 1 << 14;
const bytesOf = (data: TensorData) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength);

function write(fields: readonly Field[], writer: PbfWriter): void {
  for (const [tag, value] of fields) {
    if (typeof value === "number") writer.writeVarintField(tag, value);
    else if (typeof value === "string") writer.writeStringField(tag, value);
    else if (value instanceof Uint8Array) writer.writeBytesField(tag, value);
    else if ("float" in value) writer.writeFloatField(tag, value.float);
    else writer.writeMessage(tag, write, value);
  }
}

function valueInfoOf(name: string, type: number): Field[] {
  return [
    [VALUE_INFO.name, name],
    [VALUE_INFO.type, [[TYPE.tensorType, [[TYPE.elemType, type]]]]],
  ];
}

function nodeOf({ type, inputs, attributes, output }: Operation): Field[] {
  const named = Object.entries(attributes).map(([name, value]): Field[] => [
    [ATTRIBUTE.name, name],
    ...attributeOf(value),
  ]);
  return [
    [NODE.domain, type.startsWith(CONTRIB) ? CONTRIB : ""],
    [NODE.opType, type.slice(type.lastIndexOf(".") + 1)],
    ...repeated(NODE.input, inputs),
    [NODE.output, output],
    ...repeated(NODE.attribute, named),
  ];
}

function attributeOf(value: Attribute): Field[] {
  const typed = (type: number, ...fields: Field[]): Field[] => [[ATTRIBUTE.type, type], ...fields];
  if (typeof value === "number") return typed(ATTRIBUTE_TYPE.int, [ATTRIBUTE.i, value]);
  if (typeof value === "string") return typed(ATTRIBUTE_TYPE.string, [ATTRIBUTE.s, value]);
  if ("float" in value) return typed(ATTRIBUTE_TYPE.float, [ATTRIBUTE.f, value]);
  return typed(ATTRIBUTE_TYPE.ints, ...repeated(ATTRIBUTE.ints, value));
}

function tensorOf([name, { shape, data }]: [Value, Tensor]): Field[] {
  const head: Field[] = [
    [TENSOR.name, name],
    [TENSOR.dataType, typeOf(data)],
    ...repeated(TENSOR.dims, shape),
  ];
  if (!isLarge(data)) return [...head, [TENSOR.rawData, bytesOf(data)]];
  const location: Field[] = [
    [ENTRY.key, "location"],
    [ENTRY.value, name],
  ];
  return [...head, [TENSOR.dataLocation, EXTERNAL], [TENSOR.externalData, location]];
}

function typeOf(data: TensorData): number {
  if (data instanceof Float32Array) return DATA_TYPE.float;
  if (data instanceof BigInt64Array) return DATA_TYPE.int64;
  return data instanceof Int8Array ? DATA_TYPE.int8 : DATA_TYPE.uint8;
}
