import { range } from "../core/arrays.ts";
import { addScaled, type Matrix, sliceRows, zeros } from "../core/matrix.ts";
import type { RunOptions } from "../core/run.ts";
import { rangesOf, TaskGroup } from "./parallel.ts";
import { columnProducts, multiply } from "./products.ts";

/** Added to the Gram matrix's diagonal, just above float32's rounding, so that dependent columns do no harm. */
const SHIFT = 2e-6;
/** Rows in a task. It is fixed, so that sums do not depend on the number of threads. */
const BLOCK = 2048;

/**
 * Makes the columns of a shared matrix orthonormal in place, by shifted Cholesky QR (Fukaya et al., 2020): two matrix products
 * and a small factorization. Nearly dependent columns need a second pass to come out exact.
 * It returns the least length that a column had apart from those before it.
 */
export async function orthonormalize(basis: Matrix, run: RunOptions = {}): Promise<number> {
  const group = new TaskGroup(run, basis.rows * basis.cols ** 2 * 5e-7);
  const blocks = rangesOf(basis.rows, BLOCK).map(({ start, end }) => sliceRows(basis, start, end));
  const [gram, ...others] = await group.map({ module: import.meta.url, run: gramOf }, blocks);
  if (!gram) return 0;
  for (const other of others) addScaled(gram.data, other.data, 1);
  const lower = cholesky(gram);
  const turn = invertTransposed(lower, gram.rows);
  await group.map(
    { module: import.meta.url, run: turnBlock },
    blocks.map((block) => ({ block, turn })),
  );
  return Math.min(...range(gram.rows).map((col) => lower[col * (gram.rows + 1)]));
}

export function gramOf(block: Matrix): Promise<Matrix> {
  return columnProducts(block, block);
}

export async function turnBlock({ block, turn }: { block: Matrix; turn: Matrix }): Promise<void> {
  block.data.set((await multiply(block, turn)).data);
}

/** The lower triangular L of gram = L·Lᵀ. */
function cholesky({ rows: size, data: gram }: Matrix): Float64Array {
  const lower = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = gram[i * size + j];
      for (let k = 0; k < j; k++) rest -= lower[i * size + k] * lower[j * size + k];
      lower[i * size + j] =
        j < i ? rest / lower[j * size + j] : Math.sqrt(Math.max(rest, 0) + SHIFT * gram[i * size + i]) || 1;
    }
  }
  return lower;
}

/** (L⁻¹)ᵀ, by forward substitution. */
function invertTransposed(lower: Float64Array, size: number): Matrix {
  const inverse = zeros(size, size);
  const solution = new Float64Array(size);
  for (let row = 0; row < size; row++) {
    for (let i = row; i < size; i++) {
      let rest = i === row ? 1 : 0;
      for (let k = row; k < i; k++) rest -= lower[i * size + k] * solution[k];
      solution[i] = rest / lower[i * size + i];
      inverse.data[row * size + i] = solution[i];
    }
  }
  return inverse;
}
