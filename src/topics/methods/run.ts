import { labelSizes } from "../../core/arrays.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { digestsOf } from "../../text/corpus/digests.ts";
import type { Evidence } from "../assign/evidence.ts";
import { clusterVectors } from "../discover/cluster-vectors.ts";
import type { TopicSettings } from "../options.ts";
import { stagesOf } from "../stages.ts";
import { bagOfWords, scoreTerms } from "./bag-of-words.ts";
import type { Found } from "./found.ts";
import { assignByShares, type Mixture } from "./mixture.ts";

/** Each loads only when it is chosen. CTM alone brings in all of training. */
const MIXTURE_MODELS = {
  lda: async () => (await import("./lda.ts")).lda,
  nmf: async () => (await import("./nmf.ts")).nmf,
  ctm: async () => (await import("./ctm.ts")).ctm,
  "word-clusters": async () => (await import("./word-clusters.ts")).wordClusters,
};

/** Finds topics by the chosen method. Only those that need the words or the vectors wait for them. */
export async function runMethod(
  texts: readonly string[],
  reading: Promise<Corpus>,
  evidence: () => Promise<Evidence>,
  settings: TopicSettings,
): Promise<Found> {
  const { method } = settings;
  // Where the words make the vectors they also set the order of the draws, so that markup moves no topic.
  const keys = async () => (settings.vectors || settings.encoder ? texts : digestsOf(await reading));
  const usual = async () =>
    clusterVectors(await keys(), await evidence(), settings, stagesOf(settings).clusterer?.(settings));
  if (method === "clusters") return usual();
  const bag = bagOfWords(await reading);
  if (method === "top2vec") return (await import("./top2vec.ts")).top2vec(bag, await evidence(), settings);

  // These models cannot choose their own size, so they take the one that the clusters suggest.
  const topics = settings.topics ?? Math.max(1, labelSizes((await usual()).labels).length);
  const fit = await MIXTURE_MODELS[method]();
  let mixture: Mixture | undefined;
  const origins = new Int32Array(texts.length);
  const clusters = await clusterVectors(texts, { vectors: bag.weights }, settings, async (_, rows) => {
    const count = Math.min(topics, rows.length);
    mixture = await fit({ bag, rows, topics: count, evidence, settings });
    const assignment = assignByShares(mixture.shares, mixture.topics);
    for (const [at, row] of rows.entries()) origins[row] = assignment.labels[at];
    return assignment;
  });
  if (!mixture) return clusters;
  const { scoreOf } = mixture;
  // Topics have been renumbered by size, so a member tells which of the model's each one is.
  const termScores = scoreTerms(
    bag,
    clusters.labels,
    ([first]) =>
      (word, share) =>
        scoreOf(origins[first], word, share),
  );
  return { ...clusters, termScores };
}
