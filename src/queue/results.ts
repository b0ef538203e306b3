import { deserialize, serialize } from "node:v8";

/** So that a result which came from a worker as bytes is not turned into bytes again for the journal. */
const bytesOfResult = new WeakMap<object, Buffer>();

export function resultFrom<Result>(bytes: Buffer): Result {
  const result = deserialize(bytes);
  bytesOfResult.set(result, bytes);
  return result;
}

export const bytesOf = (result: unknown) => bytesOfResult.get(result as object) ?? serialize(result);
