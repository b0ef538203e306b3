import { poolRows, type SparseMatrix } from "../core/sparse.ts";
import { type Corpus, countTerms } from "../text/corpus/corpus.ts";
import { ctfidf } from "../text/corpus/ctfidf.ts";
import type { Clusterer } from "./discover/cluster-vectors.ts";
import { nameTopics } from "./name/names.ts";
import { asWritten, growPhrase } from "./name/phrases.ts";
import { distinctiveness } from "./name/term-scores.ts";
import type { TopicSettings } from "./options.ts";

/** The steps that a preset swaps for its own. */
interface Stages {
  /** In place of wenmai's search for topics. */
  readonly clusterer?: (settings: TopicSettings) => Clusterer;
  readonly scoreTerms: (corpus: Corpus, groups: readonly (readonly number[])[]) => SparseMatrix;
  readonly toPhrase: typeof growPhrase;
  /** Without it, a topic is named by its first words. */
  readonly name?: typeof nameTopics;
}

const USUAL: Stages = { scoreTerms: distinctiveness, toPhrase: growPhrase, name: nameTopics };

const PRESETS: Record<NonNullable<TopicSettings["preset"]>, Stages> = {
  bertopic: {
    clusterer: (settings) => async (evidence) =>
      (await import("./discover/bertopic.ts")).clusterLikeBertopic(evidence.vectors, settings),
    scoreTerms: (corpus, groups) => ctfidf(poolRows(countTerms(corpus), groups)),
    toPhrase: asWritten,
  },
};

export const stagesOf = ({ preset }: Pick<TopicSettings, "preset">) => (preset ? PRESETS[preset] : USUAL);
