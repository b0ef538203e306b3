import { LIMITS } from "../../core/limits.ts";
import { share } from "../../core/shared.ts";
import { DamageError, readRange } from "./file.ts";
import type { NumberType } from "./number-types.ts";

export interface Tensor {
  readonly shape: readonly number[];
  readonly data: Float32Array;
}

/** Where a tensor's numbers lie in a file. */
export interface StoredTensor {
  readonly type: NumberType;
  readonly shape: readonly number[];
  /** How many numbers apart neighbours are, along each axis. */
  readonly strides: readonly number[];
  /** The position of the first number's first byte. */
  readonly start: number;
  /** Where the bytes end that it may use. */
  readonly end: number;
}

/** A stride of 0 repeats numbers, so a tiny file could otherwise ask for any amount of memory. */
const MOST_REPEATS = 1 << 22;

export function countOf(shape: readonly number[]): number {
  return shape.reduce((count, length) => count * length, 1);
}

export function rowMajorStrides(shape: readonly number[]): number[] {
  return shape.map((_, axis) => countOf(shape.slice(axis + 1)));
}

/** Refuses a tensor that its file cannot back, before any memory is taken for it. */
export function checkExtent(name: string, tensor: StoredTensor, fileSize: number): void {
  if (tensor.end > fileSize) throw new DamageError("weights.cutShort");
  const span = spanOf(tensor);
  const count = countOf(tensor.shape);
  if (tensor.start + span * tensor.type.bytes > tensor.end || !(count <= span + MOST_REPEATS)) {
    throw new DamageError("weights.badShape", { tensor: name });
  }
  if (span > LIMITS.vectorValues) throw new DamageError("weights.hugeTensor", { tensor: name });
}

export function readTensor(path: string, tensor: StoredTensor, isShared = false): Tensor {
  const { type, shape, strides, start } = tensor;
  const stored = type.toFloats(readRange(path, start, spanOf(tensor) * type.bytes, isShared).buffer);
  const inOrder = rowMajorStrides(shape).every(
    (stride, axis) => shape[axis] === 1 || stride === strides[axis],
  );
  const data = inOrder || stored.length === 0 ? stored : gather(stored, tensor);
  return { shape: [...shape], data: isShared ? share(data) : data };
}

/** How many stored numbers lie between a tensor's first and its last. */
function spanOf({ shape, strides }: StoredTensor): number {
  if (shape.includes(0)) return 0;
  return shape.reduce((span, length, axis) => span + (length - 1) * strides[axis], 1);
}

function gather(stored: Float32Array, { shape, strides }: StoredTensor): Float32Array {
  const data = new Float32Array(countOf(shape));
  let filled = 0;
  const copy = (axis: number, from: number): void => {
    const stride = strides[axis];
    if (axis < shape.length - 1) for (let i = 0; i < shape[axis]; i++) copy(axis + 1, from + i * stride);
    else for (let i = 0; i < shape[axis]; i++) data[filled++] = stored[from + i * stride];
  };
  copy(0, 0);
  return data;
}
