import { sharedFloats } from "../core/shared.ts";

/** The pull of a neighbour and the push of a stranger, per unit of offset, by `tableIndex(squared distance)`. */
export interface Forces {
  readonly attraction: Float32Array;
  readonly repulsion: Float32Array;
}

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);
const TABLE_SHIFT = 19;

/** A float's exponent and four leading digits, which place it within 3%, and spare a `pow` for every pair. */
export function tableIndex(squaredDistance: number): number {
  float[0] = squaredDistance;
  return floatBits[0] >>> TABLE_SHIFT;
}

/** The gradients of UMAP's cross-entropy. A push is clipped by its length, where the paper clips each axis. */
export function tabulateForces(minDistance: number): Forces {
  const { a, b } = fitCurve(minDistance);
  const size = tableIndex(Number.POSITIVE_INFINITY);
  const forces = { attraction: sharedFloats(size), repulsion: sharedFloats(size) };
  for (let index = tableIndex(1e-12); index < size; index++) {
    floatBits[0] = (index + 0.5) * 2 ** TABLE_SHIFT;
    const squared = float[0];
    const power = a * squared ** b;
    forces.attraction[index] = (2 * b * power) / (squared * (1 + power));
    forces.repulsion[index] = Math.min((2 * b) / ((0.001 + squared) * (1 + power)), 5 / Math.sqrt(squared));
  }
  return forces;
}

/** Fits 1 / (1 + a·d^2b) to a curve that is 1 up to `minDistance` and then decays, by Gauss-Newton. */
export function fitCurve(minDistance: number): { a: number; b: number } {
  let [a, b] = [1, 1];
  for (let step = 0; step < 50; step++) {
    let [aa, ab, bb, aError, bError] = [0, 0, 0, 0, 0];
    for (let i = 1; i < 300; i++) {
      const distance = (3 * i) / 299;
      const power = distance ** (2 * b);
      const value = 1 / (1 + a * power);
      const error = Math.min(1, Math.exp(minDistance - distance)) - value;
      const byA = -power * value ** 2;
      const byB = 2 * a * Math.log(distance) * byA;
      aa += byA * byA;
      ab += byA * byB;
      bb += byB * byB;
      aError += byA * error;
      bError += byB * error;
    }
    // Half steps, since whole ones overshoot when `minDistance` is large.
    const scale = 0.5 / (aa * bb - ab * ab);
    a += scale * (bb * aError - ab * bError);
    b += scale * (aa * bError - ab * aError);
  }
  return { a, b };
}
