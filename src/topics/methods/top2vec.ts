import { dot, normalize, rowOf, zeros } from "../../core/matrix.ts";
import { sumsByLabel, unitRows } from "../../core/vectors.ts";
import type { Evidence } from "../assign/evidence.ts";
import { clusterVectors } from "../discover/cluster-vectors.ts";
import type { TopicSettings } from "../options.ts";
import { type BagOfWords, scoreTerms } from "./bag-of-words.ts";
import type { Found } from "./found.ts";
import { wordSpace } from "./word-space.ts";

/** A word's score is cut in proportion if a smaller share of the topic's documents hold it. */
const ENOUGH_DOCUMENTS = 1 / 3;

/**
 * Top2Vec (Angelov, 2020): the vectors alone are clustered, and a topic's words are those nearest its centroid. The
 * paper takes any word of the corpus, which names topics by near-synonyms that their documents never use.
 */
export async function top2vec(
  bag: BagOfWords,
  { vectors }: Evidence,
  settings: TopicSettings,
): Promise<Found> {
  const words = await wordSpace(bag, vectors, settings);
  const clusters = await clusterVectors(bag.corpus.texts, { vectors }, settings);
  const termScores = scoreTerms(bag, clusters.labels, (members) => {
    const own = unitRows(vectors, members);
    const { data: centroid } = sumsByLabel(own, new Int32Array(own.rows), zeros(own.cols, 1));
    normalize(centroid);
    return (word, share) => {
      const row = words.rowOfWord[word];
      const cosine = row < 0 ? 0 : dot(centroid, rowOf(words.vectors, row));
      return Math.max(0, cosine) * Math.min(1, share / ENOUGH_DOCUMENTS);
    };
  });
  return { ...clusters, termScores };
}
