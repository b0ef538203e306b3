import { z } from "zod";
import { sum } from "../../../core/arrays.ts";
import { OptionError, parseOptions } from "../../../core/options.ts";
import { singleWords } from "../../name/describe.ts";
import { fitOf, type TopicResult } from "../../result.ts";
import { adjustedMutualInformation } from "./agreement.ts";
import { npmi } from "./npmi.ts";

const evaluationOptions = z.strictObject({
  /** Each document's known class; null or a blank string where there is none. */
  labels: z
    .array(z.union([z.string(), z.number(), z.null()]))
    .readonly()
    .optional(),
});

export type EvaluationOptions = z.input<typeof evaluationOptions>;

export interface TopicEvaluation {
  /** From -1 to 1: how much each topic's ten best words occur together (NPMI), averaged over the topics. */
  readonly coherence: number;
  /** From 0 to 1: the share of those words that are distinct. */
  readonly diversity: number;
  /** Adjusted mutual information with the labels, if given: 1 for the same groups, about 0 for chance. */
  readonly agreement?: number;
}

const TOP_WORDS = 10;

/** Measures a result's topics against its own documents, and against their labels if they have any. */
export function evaluateTopics(result: TopicResult, options: EvaluationOptions = {}): TopicEvaluation {
  const { labels } = parseOptions(evaluationOptions, options);
  const fit = fitOf(result);
  const topics = singleWords(fit, TOP_WORDS).map((words) => words.flatMap(({ terms }) => terms));
  const listed = topics.flat();
  return {
    coherence: sum(topics.map((terms) => npmi(fit.corpus, terms))) / (topics.length || 1),
    diversity: new Set(listed).size / (listed.length || 1),
    ...(labels && { agreement: agreementOf(fit.labels, labels) }),
  };
}

/** Documents without a label are left out. Those without a topic count as one more group. */
function agreementOf(topics: Int32Array, labels: readonly (string | number | null)[]): number {
  if (labels.length !== topics.length) {
    throw new OptionError(
      "labels",
      `has ${labels.length} labels for ${topics.length} documents. Pass one a document, with null for none.`,
    );
  }
  const names = labels.map((label) => String(label ?? "").trim());
  const known = [...names.keys()].filter((at) => names[at]);
  if (known.length === 0) throw new OptionError("labels", "gives no document a label.");
  return adjustedMutualInformation(
    known.map((at) => names[at]),
    known.map((at) => topics[at]),
  );
}
