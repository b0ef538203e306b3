import { range } from "../core/arrays.ts";
import { lazy } from "../core/lazy.ts";
import { assemble, get, int, repeatWhile, set, vector } from "./wasm.ts";

export interface AdamFactors {
  /** Of the gradient. */
  readonly scale: number;
  readonly beta1: number;
  readonly beta2: number;
  readonly stride: number;
  readonly epsilon: number;
  /** The share of a weight that decay leaves. */
  readonly kept: number;
}

/** Floats of each array that pass through the kernel's memory at a time, so that they stay in the cache. */
const CHUNK = 1 << 13;

/** Updates a stretch of some weights and of their two moments, from `offset` on, in place. */
export function adamStep(
  state: readonly [weights: Float32Array, first: Float32Array, second: Float32Array],
  offset: number,
  gradient: Float32Array,
  { scale, beta1, beta2, stride, epsilon, kept }: AdamFactors,
): void {
  const { floats, run } = kernel();
  floats.set([scale, beta1, 1 - beta1, beta2, 1 - beta2, stride, epsilon, kept], 4 * CHUNK);
  for (let start = 0; start < gradient.length; start += CHUNK) {
    const [length, from] = [Math.min(CHUNK, gradient.length - start), offset + start];
    for (const [part, array] of state.entries())
      floats.set(array.subarray(from, from + length), part * CHUNK);
    floats.set(gradient.subarray(start, start + length), 3 * CHUNK);
    run(4 * length);
    for (const [part, array] of state.entries())
      array.set(floats.subarray(part * CHUNK, part * CHUNK + length), from);
  }
}

/** Its memory holds a chunk each of the weights, the moments and the gradient, and then the factors. */
const kernel = lazy(() => {
  const [BYTES, AT, GRADIENT, FIRST, SECOND] = range(5);
  const [weights, firsts, seconds, gradients] = range(4).map((part) =>
    int.add(get(AT), int.of(4 * CHUNK * part)),
  );
  const [scale, beta1, rest1, beta2, rest2, stride, epsilon, kept] = range(8).map((index) =>
    vector.loadRepeated(int.of(4 * (4 * CHUNK + index))),
  );
  const { add, subtract, multiply, divide, root, load, store } = vector;
  const sweep = repeatWhile(
    int.isBelow(get(AT), get(BYTES)),
    set(GRADIENT, multiply(scale, load(gradients))),
    set(FIRST, add(multiply(beta1, load(firsts)), multiply(rest1, get(GRADIENT)))),
    set(SECOND, add(multiply(beta2, load(seconds)), multiply(multiply(rest2, get(GRADIENT)), get(GRADIENT)))),
    store(firsts, get(FIRST)),
    store(seconds, get(SECOND)),
    store(
      weights,
      subtract(
        multiply(kept, load(weights)),
        divide(multiply(stride, get(FIRST)), add(root(get(SECOND)), epsilon)),
      ),
    ),
    set(AT, int.add(get(AT), int.of(16))),
  );
  const { memory, run } = assemble({ parameters: 1, integers: 1, vectors: 3 }, sweep)(4 * (4 * CHUNK + 8));
  return { floats: new Float32Array(memory), run };
});
