/** Scrambles 32 bits (the "lowbias32" mixer), so that any counter can serve as a random stream. */
export function scramble(value: number): number {
  let x = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return x ^ (x >>> 15);
}

/** A seeded source of numbers in [0, 1). */
export function randomSource(seed: number): () => number {
  let state = scramble(seed + 1);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (scramble(state) >>> 0) / 2 ** 32;
  };
}

/** Fills an array with seeded numbers in [-1, 1). */
export function fillRandom(values: Float32Array, seed: number): void {
  const start = scramble(seed + 1);
  for (let i = 0; i < values.length; i++) values[i] = scramble(start + Math.imul(i, 0x9e3779b9)) / 2 ** 31;
}

/** `size` of the numbers below `rows`, or all of them, in order. */
export function sampleOf(rows: number, size: number, seed: number): number[] {
  const random = randomSource(seed);
  const sample: number[] = [];
  for (let row = 0; row < rows; row++)
    if (random() * (rows - row) < Math.round(size) - sample.length) sample.push(row);
  return sample;
}
