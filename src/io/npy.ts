import { InputError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import type { Matrix } from "../core/matrix.ts";
import { parserError } from "./messages.ts";
import { gather, nameOf, readBytes } from "./sources/bytes.ts";
import { writeWithHead } from "./writers/destination.ts";

/** Reads a two-dimensional NumPy array. */
export async function readVectors(path: string): Promise<Matrix> {
  const name = nameOf(path);
  const { shape, dtype, fortranOrder, data: values } = await parseNpy(path, name);
  const [rows, cols] = shape;
  if (!/^[fiu]\d$/.test(dtype)) throw new InputError("vectors.notReal", { name, type: dtype });
  if (shape.length !== 2 || !shape.every((size) => Number.isInteger(size) && size > 0))
    throw new InputError("vectors.shape", { name, shape });
  if (rows * cols > LIMITS.vectorValues)
    throw new InputError("vectors.tooMany", { name, most: LIMITS.vectorValues });
  const numbers = values as Float32Array | BigInt64Array;
  if (numbers.length !== rows * cols)
    throw new InputError("vectors.count", { name, count: numbers.length, rows, cols });

  const matrix = { rows, cols, data: toRows(numbers, rows, cols, fortranOrder) };
  checkFinite(matrix, name);
  return matrix;
}

function toRows(numbers: Float32Array | BigInt64Array, rows: number, cols: number, isByColumn: boolean) {
  if (numbers instanceof Float32Array && !isByColumn) return numbers;
  const data = new Float32Array(numbers.length);
  for (let i = 0; i < data.length; i++)
    data[i] = Number(numbers[isByColumn ? (i % cols) * rows + Math.floor(i / cols) : i]);
  return data;
}

function checkFinite({ cols, data }: Matrix, name: string): void {
  let at = 0;
  while (at < data.length && Number.isFinite(data[at])) at++;
  if (at < data.length)
    throw new InputError("vectors.rowNotFinite", {
      name,
      row: Math.floor(at / cols) + 1,
      value: String(data[at]),
    });
}

async function parseNpy(path: string, name: string) {
  const file = Buffer.concat(await gather(readBytes(path), name, 4 * LIMITS.vectorValues));
  const { parse } = await import("npyjs");
  try {
    // Small buffers are slices of a pool.
    return parse(file.length === file.buffer.byteLength ? file.buffer : new Uint8Array(file).buffer);
  } catch (error) {
    throw parserError(error instanceof RangeError ? "it is cut short" : error, name, "npy");
  }
}

/** Writes the rows of a stream of matrices, as they come, as one array of float32. */
export function writeVectors(parts: AsyncIterable<Matrix>, out?: string): Promise<void> {
  let [rows, cols] = [0, 0];
  async function* values() {
    for await (const part of parts) {
      [rows, cols] = [rows + part.rows, part.cols];
      yield Buffer.from(part.data.buffer, part.data.byteOffset, part.data.byteLength);
    }
  }
  // Version 1.0, with a header of 118 bytes.
  const header = () => `{'descr': '<f4', 'fortran_order': False, 'shape': (${rows}, ${cols})}`.padEnd(117);
  return writeWithHead(() => Buffer.from(`\x93NUMPY\x01\x00v\x00${header()}\n`, "latin1"), values(), out);
}
