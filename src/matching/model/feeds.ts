import type { Feeds } from "../../compute/onnx.ts";
import { sum } from "../../core/arrays.ts";
import { type Example, type GraphExample, WORDS_PER_SIDE, widthsOf } from "./example.ts";
import type { Reader } from "./matcher.ts";

/** Some pairs as one batch. */
export function feedsOf(examples: readonly Example[], reader: Reader): Feeds {
  const widths = widthsOf(reader);
  const whole = new Float32Array(examples.length * widths.whole);
  for (const [pair, example] of examples.entries()) whole.set(example.whole, pair * widths.whole);
  return {
    whole: { shape: [examples.length, widths.whole], data: whole },
    ...(reader.design.graph &&
      graphFeeds(
        examples.flatMap(({ graph }) => graph ?? []),
        widths,
      )),
  };
}

/** Each graph is padded to the largest with vertices that nothing hears. */
function graphFeeds(examples: readonly GraphExample[], widths: { vertex: number; word: number }): Feeds {
  const pairs = examples.length;
  const size = Math.max(...examples.map(({ vertices }) => vertices));
  const [features, edges, pooling] = [size * widths.vertex, size * size, 2 * size].map(
    (length) => new Float32Array(pairs * length),
  );
  for (const [pair, example] of examples.entries()) {
    const { vertices } = example;
    features.set(example.features, pair * size * widths.vertex);
    for (let row = 0; row < vertices; row++)
      edges.set(example.edges.subarray(row * vertices, (row + 1) * vertices), (pair * size + row) * size);
    pooling.fill(1 / vertices, 2 * pair * size, 2 * pair * size + vertices);
    pooling.set(example.weights, (2 * pair + 1) * size);
  }
  return {
    byPair: { shape: [3], data: BigInt64Array.from([pairs, size, -1], BigInt) },
    features: { shape: [pairs * size, widths.vertex], data: features },
    edges: { shape: [pairs, size, size], data: edges },
    pooling: { shape: [pairs, 2, size], data: pooling },
    ...(widths.word > 0 && wordFeeds(examples, size, widths.word)),
  };
}

/** Row 0 of the vectors is zeros, for an empty side. A short side repeats its first word, which no maximum notices. */
function wordFeeds(examples: readonly GraphExample[], size: number, width: number): Feeds {
  const rows = 1 + sum(examples.map(({ words }) => words?.vectors.length ?? 0));
  const vectors = new Float32Array(rows * width);
  const sides = [0, 1].map(() => new BigInt64Array(examples.length * size * WORDS_PER_SIDE));
  // Writing the low halves spares making a BigInt for each.
  const halves = sides.map(({ buffer }) => new Int32Array(buffer));
  let first = 1;
  for (const [pair, { words = { vectors: [], members: [] } }] of examples.entries()) {
    for (const [row, vector] of words.vectors.entries()) vectors.set(vector, (first + row) * width);
    for (const [at, members] of words.members.entries()) {
      const start = (pair * size + (at >> 1)) * WORDS_PER_SIDE;
      for (let slot = 0; members.length > 0 && slot < WORDS_PER_SIDE; slot++)
        halves[at & 1][2 * (start + slot)] = first + members[slot < members.length ? slot : 0];
    }
    first += words.vectors.length;
  }
  const [a, b] = sides.map((data) => ({ shape: [examples.length * size, WORDS_PER_SIDE], data }));
  return { vectors: { shape: [rows, width], data: vectors }, a, b };
}
