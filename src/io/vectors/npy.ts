import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Matrix } from "../../core/matrix.ts";
import { reasonOf } from "../messages.ts";
import { nameOf, readBytes } from "../sources/bytes.ts";
import { peekBytes } from "../sources/peek.ts";
import { writeWithHead } from "../writers/destination.ts";

const REMEDY = 'Save one row a document with numpy.save(path, vectors.astype("float32")).';
const LONGEST_HEADER = 1 << 16;

interface Header {
  readonly length: number;
  readonly rows: number;
  readonly cols: number;
  readonly itemSize: number;
  readonly fortranOrder: boolean;
  /** Decodes any whole number of items. The next call may overwrite the result. */
  readonly decode: (items: Buffer) => Float32Array;
}

/** Reads a two-dimensional NumPy array. It is converted as it arrives, so only the result is ever held whole. */
export async function readVectors(path: string): Promise<Matrix> {
  const name = nameOf(path);
  const file = readBytes(path);
  try {
    const [head, bytes] = await peekBytes(file, LONGEST_HEADER);
    const matrix = await readValues(bytes, await parseHeader(head, name), name);
    checkFinite(matrix, name);
    return matrix;
  } finally {
    await file.return(undefined);
  }
}

async function parseHeader(head: Buffer, name: string): Promise<Header> {
  const { parse } = await import("npyjs");
  const header = head.subarray(0, head.indexOf("\n", 10) + 1);
  // npyjs reads only whole files, so each block of items is shown to it behind a copy of the header.
  let file = new Uint8Array(0);
  const parseBlock = (items: Buffer) => {
    const length = header.length + items.length;
    if (file.length !== length) file = new Uint8Array(length);
    file.set(header);
    file.set(items, header.length);
    try {
      return parse(file.buffer);
    } catch (error) {
      const reason = error instanceof RangeError ? "it has no valid header" : reasonOf(error);
      throw new InputError(`Cannot read ${name} as a .npy file (${reason}). ${REMEDY}`);
    }
  };

  const { shape, dtype, fortranOrder } = parseBlock(Buffer.alloc(0));
  const [rows, cols] = shape;
  if (!/^[fiu]\d$/.test(dtype))
    throw new InputError(`${name} holds ${dtype} values, not real numbers. ${REMEDY}`);
  if (shape.length !== 2 || !shape.every((size) => Number.isInteger(size) && size > 0)) {
    throw new InputError(
      `${name} has the shape (${shape.join(", ")}), not (documents, dimensions). ${REMEDY}`,
    );
  }
  if (rows * cols > LIMITS.vectorValues) {
    throw new InputError(
      `${name} holds ${rows} x ${cols} numbers, over the limit of ${LIMITS.vectorValues / 1e6} million. ` +
        "Use fewer documents or dimensions.",
    );
  }

  const decode = (items: Buffer) => {
    const values = parseBlock(items).data as Float32Array | Float64Array | BigInt64Array;
    if (values instanceof Float32Array) return values;
    return dtype.match(/^[iu]8$/)
      ? Float32Array.from<unknown>(values, Number)
      : new Float32Array(values as Float64Array);
  };
  return { length: header.length, rows, cols, itemSize: Number(dtype[1]), fortranOrder, decode };
}

async function readValues(bytes: AsyncIterable<Buffer>, header: Header, name: string): Promise<Matrix> {
  const { rows, cols, itemSize } = header;
  const data = new Float32Array(rows * cols);
  let count = 0;
  let skip = header.length;
  let leftover: Buffer = Buffer.alloc(0);
  for await (const chunk of bytes) {
    const items = leftover.length > 0 ? Buffer.concat([leftover, chunk]) : chunk.subarray(skip);
    skip = Math.max(0, skip - chunk.length);
    const end = items.length - (items.length % itemSize);
    leftover = items.subarray(end);

    const values = header.decode(items.subarray(0, end));
    if (count + values.length > data.length) {
      throw new InputError(`${name} has more data than its shape (${rows}, ${cols}) allows. ${REMEDY}`);
    }
    if (header.fortranOrder) {
      for (let i = 0, at = count; i < values.length; i++, at++) {
        data[(at % rows) * cols + Math.floor(at / rows)] = values[i];
      }
    } else {
      data.set(values, count);
    }
    count += values.length;
  }
  if (count < data.length) {
    throw new InputError(
      `${name} is cut short: it has ${count} of ${rows} x ${cols} numbers. Copy or save it again.`,
    );
  }
  return { rows, cols, data };
}

function checkFinite({ cols, data }: Matrix, name: string): void {
  for (let i = 0; i < data.length; i++) {
    if (Number.isFinite(data[i])) continue;
    throw new InputError(
      `Row ${Math.floor(i / cols) + 1} of ${name} (counting from 1) contains ${data[i]}. ` +
        "Encode that document again, or replace the row with zeros.",
    );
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
