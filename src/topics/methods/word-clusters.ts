import { kMeans } from "../../cluster/k-means.ts";
import { groupsOf, topIndices } from "../../core/arrays.ts";
import { addScaled, dot, type Matrix, normalize, rowOf, zeros } from "../../core/matrix.ts";
import { OptionError } from "../../core/options.ts";
import type { Mixture, MixtureTask } from "./mixture.ts";
import { wordSpace } from "./word-space.ts";

/** So that a corpus of one subject, where no word departs from the mean, still has its topic. */
const LEAST_WEIGHT = 1e-3;
/** A topic is named by the commonest among this many words nearest its centre. */
const NEAREST_WORDS = 100;

/**
 * Clusters the vocabulary by frequency-weighted k-means (Sia, Dalmia and Mielke, 2020). The paper stops there; here a
 * document takes the cluster that holds most of its TF-IDF weight.
 */
export async function wordClusters({
  bag,
  rows,
  topics: wanted,
  evidence,
  settings,
}: MixtureTask): Promise<Mixture> {
  const { vectors, frequencies, rowOfWord } = await wordSpace(bag, (await evidence()).vectors, settings);
  if ((settings.topics ?? 0) > vectors.rows) {
    throw new OptionError("topics", "discovery.tooFewWords", { wanted, words: vectors.rows });
  }
  const topics = Math.min(wanted, vectors.rows);
  // A word near the mean belongs to every subject. Counted in full, such words form a cluster that takes all documents.
  const departures = centre(vectors, frequencies);
  const masses = departures.map((departure, row) => departure * frequencies[row]);
  const { labels, cosines } = await kMeans(vectors, masses, topics, settings);

  const shares = zeros(rows.length, topics);
  const { offsets, columns, values } = bag.weights;
  for (const [index, text] of rows.entries()) {
    for (let at = offsets[text]; at < offsets[text + 1]; at++) {
      const row = rowOfWord[columns[at]];
      if (row < 0) continue;
      shares.data[index * topics + labels[row]] +=
        values[at] * Math.max(LEAST_WEIGHT, departures[row] * cosines[row]);
    }
  }

  const isNear = new Uint8Array(vectors.rows);
  for (const members of groupsOf(labels)) {
    const nearness = members.map((row) => cosines[row]);
    for (const at of topIndices(nearness, NEAREST_WORDS)) isNear[members[at]] = 1;
  }
  const scoreOf = (topic: number, word: number) => {
    const row = rowOfWord[word];
    return labels[row] === topic && isNear[row] ? Math.max(LEAST_WEIGHT, masses[row]) / bag.weights.rows : 0;
  };
  return { topics, shares, scoreOf };
}

/** Takes the weighted mean's direction out of each unit vector. Returns the lengths that were left, now 1 again. */
function centre(vectors: Matrix, weights: readonly number[]): Float32Array {
  const mean = new Float32Array(vectors.cols);
  for (const [row, weight] of weights.entries()) addScaled(mean, rowOf(vectors, row), weight);
  normalize(mean);
  return Float32Array.from(weights, (_, row) => {
    const vector = rowOf(vectors, row);
    addScaled(vector, mean, -dot(vector, mean));
    const length = Math.sqrt(dot(vector, vector));
    normalize(vector);
    return length;
  });
}
