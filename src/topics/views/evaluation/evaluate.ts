import { z } from "zod";
import { sum } from "../../../core/arrays.ts";
import { OptionError, parseOptions } from "../../../core/options.ts";
import type { Analysis } from "../../analysis.ts";
import { corpusOf } from "../../derived.ts";
import { singleWords } from "../../name/describe.ts";
import { analysisOf } from "../../source.ts";
import { cellsOf } from "../columns.ts";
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
export function evaluateTopics(result: Analysis, options: EvaluationOptions = {}): TopicEvaluation {
  const { labels } = parseOptions(evaluationOptions, options);
  const analysis = analysisOf(result);
  const topics = bestTerms(analysis);
  const listed = topics.flat();
  return {
    coherence: sum(topics.map((terms) => npmi(corpusOf(analysis), terms))) / (topics.length || 1),
    diversity: new Set(listed).size / (listed.length || 1),
    ...(labels && { agreement: agreementOf(analysis, labels) }),
  };
}

/** Each topic's best single words, as terms of the corpus. */
export function bestTerms(analysis: Analysis): number[][] {
  const { topics, assignments, model, methodTerms } = analysis;
  const corpus = corpusOf(analysis);
  const settings = { ...analysis.settings, ...model.textOptions };
  const usual = singleWords(
    { corpus, labels: assignments.topics, count: topics.length, settings },
    TOP_WORDS,
  );
  return topics.map(
    ({ id, key }) =>
      methodTerms?.[key]?.map((term) => corpus.terms.indexOf(term)) ??
      usual[id].flatMap(({ terms }) => terms),
  );
}

/** Documents without a label are left out. Those without a topic count as one more group. */
function agreementOf(analysis: Analysis, labels: readonly (string | number | null)[]): number {
  const { documents } = analysis;
  if (labels.length !== documents.length)
    throw new OptionError("labels", "views.labelCount", {
      labels: labels.length,
      documents: documents.length,
    });
  const names = cellsOf(analysis, labels).map((label) => label.trim());
  const known = [...names.keys()].filter((at) => names[at]);
  if (known.length === 0) throw new OptionError("labels", "views.noLabels");
  return adjustedMutualInformation(
    known.map((at) => names[at]),
    known.map((at) => documents[at].topic),
  );
}
