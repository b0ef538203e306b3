/**
 * The two steps of the symmetric eigenproblem (Golub and Van Loan, 2013, section 8.3). Matrices are lists of rows, and
 * eigenvectors are rows too, so that every inner loop runs along memory.
 */
import { range } from "../core/arrays.ts";

/** basisᵀ·T·basis, where T is symmetric and `beside[i]` joins `diagonal[i]` to `diagonal[i + 1]`. */
export interface Tridiagonal {
  readonly diagonal: Float64Array;
  readonly beside: Float64Array;
  readonly basis: Float64Array[];
}

/** Each value takes about two. */
const MOST_SWEEPS = 60;

/** Reduces a symmetric matrix by Householder reflections. It uses the matrix up. */
export function tridiagonalize(matrix: readonly Float64Array[]): Tridiagonal {
  const size = matrix.length;
  const [diagonal, beside, image] = range(3).map(() => new Float64Array(size));
  for (const [step, normal] of matrix.entries()) {
    const from = step + 1;
    diagonal[step] = normal[step];
    if (from === size) break;
    // The rest of the row becomes the normal of the mirror that clears it, with a length of √2.
    const length = Math.sqrt(dotFrom(normal, normal, from));
    beside[step] = normal[from] > 0 ? -length : length;
    normal[from] -= beside[step];
    const scale = 1 / (Math.sqrt(length * Math.abs(normal[from])) || 1);
    for (let at = from; at < size; at++) normal[at] *= scale;

    for (let row = from; row < size; row++) image[row] = dotFrom(matrix[row], normal, from);
    subtractFrom(image, normal, dotFrom(image, normal, from) / 2, from);
    for (let row = from; row < size; row++) {
      const [own, a, b] = [matrix[row], normal[row], image[row]];
      for (let at = from; at < size; at++) own[at] -= a * image[at] + b * normal[at];
    }
  }

  const basis = range(size).map((row) => {
    const own = new Float64Array(size);
    own[row] = 1;
    for (let step = row - 1; step >= 0; step--)
      subtractFrom(own, matrix[step], dotFrom(own, matrix[step], step + 1), step + 1);
    return own;
  });
  return { diagonal, beside, basis };
}

/** Leaves the eigenvalues in `diagonal` and their vectors in `basis`, by QR steps with Wilkinson's shift. */
export function diagonalize({ diagonal, beside, basis }: Tridiagonal): void {
  const negligible =
    Number.EPSILON *
    diagonal.reduce((most, value, at) => Math.max(most, Math.abs(value) + Math.abs(beside[at])), 0);
  for (let last = diagonal.length - 1; last > 0; last--) {
    for (let sweep = 0; sweep < MOST_SWEEPS && Math.abs(beside[last - 1]) > negligible; sweep++) {
      let first = last - 1;
      while (first > 0 && Math.abs(beside[first - 1]) > negligible) first--;
      const half = (diagonal[last - 1] - diagonal[last]) / 2;
      const root = Math.hypot(half, beside[last - 1]);
      const shift = diagonal[last] - beside[last - 1] ** 2 / (half + (half < 0 ? -root : root));

      // Each rotation clears the bulge that the one before left, and leaves one a row further down.
      for (let at = first, lead = diagonal[first] - shift, bulge = beside[first]; at < last; at++) {
        const radius = Math.sqrt(lead * lead + bulge * bulge);
        const cos = radius > 0 ? lead / radius : 1;
        const sin = radius > 0 ? bulge / radius : 0;
        if (at > first) beside[at - 1] = radius;
        const pull = (diagonal[at + 1] - diagonal[at]) * sin + 2 * cos * beside[at];
        diagonal[at] += sin * pull;
        diagonal[at + 1] -= sin * pull;
        lead = beside[at] = cos * pull - beside[at];
        bulge = sin * beside[at + 1];
        if (at + 1 < last) beside[at + 1] *= cos;
        rotate(basis[at], basis[at + 1], cos, sin);
      }
    }
  }
}

function rotate(a: Float64Array, b: Float64Array, cos: number, sin: number): void {
  for (let at = 0; at < a.length; at++) {
    const x = a[at];
    const y = b[at];
    a[at] = cos * x + sin * y;
    b[at] = cos * y - sin * x;
  }
}

function dotFrom(a: Float64Array, b: Float64Array, from: number): number {
  let total = 0;
  for (let at = from; at < a.length; at++) total += a[at] * b[at];
  return total;
}

function subtractFrom(target: Float64Array, values: Float64Array, scale: number, from: number): void {
  for (let at = from; at < target.length; at++) target[at] -= scale * values[at];
}
