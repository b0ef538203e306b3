import { type Matrix, zeros } from "../core/matrix.ts";
import { columnProducts, multiply } from "./products.ts";

/** Added to the Gram matrix's diagonal, just above float32's rounding, so that dependent columns do no harm. */
const SHIFT = 2e-6;

/**
 * Makes the columns orthonormal in place, by shifted Cholesky QR (Fukaya et al., 2020): two matrix products
 * and a small factorization. Nearly dependent columns need a second pass to come out exact.
 */
export async function orthonormalize(basis: Matrix): Promise<void> {
  const gram = await columnProducts(basis, basis);
  basis.data.set((await multiply(basis, invertTransposed(cholesky(gram), gram.rows))).data);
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
