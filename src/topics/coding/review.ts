import { z } from "zod";
import { groupsOf, topIndices } from "../../core/arrays.ts";
import { rowOf } from "../../core/matrix.ts";
import { parseOptions, unseededOptions } from "../../core/options.ts";
import { idOf } from "../../text/document.ts";
import { type Analysis, BY, roundedConfidence, type Stretch, type Verdict } from "../analysis.ts";
import { affinitiesOf, tablesOf } from "../assign/affinity.ts";
import { pickEvidence } from "../assign/evidence.ts";
import { corpusOf, evidenceOf } from "../derived.ts";
import { analysisOf } from "../source.ts";
import { rowsWithEvidence } from "./relative.ts";

const reviewOptions = z.strictObject({ count: z.int().min(1).max(10_000).default(50), ...unseededOptions });

export type ReviewOptions = z.input<typeof reviewOptions>;

/** A document, or with a span one of its passages. */
export interface ReviewItem extends Verdict, Partial<Stretch> {
  readonly index: number;
  readonly id: string | number;
  /** The other topics that fit it best, best first. */
  readonly alternatives: number[];
}

const ALTERNATIVES = 3;

/**
 * The texts that a person should look at next, least certain first. The topics take turns, so that a few which are
 * easily confused do not fill the list.
 */
export async function reviewOrder(source: Analysis, options: ReviewOptions = {}): Promise<ReviewItem[]> {
  const { count, ...run } = parseOptions(reviewOptions, options);
  const analysis = analysisOf(source);
  const { inputs, passages, model, assignments } = analysis;
  const { topics, confidences, by } = assignments;
  const [evidence, { texts }] = [await evidenceOf(analysis, run), corpusOf(analysis)];
  const seen = new Set(texts.filter((_, row) => by[row] === BY.user));
  const open = rowsWithEvidence(evidence).filter((row) => !seen.has(texts[row]) && seen.add(texts[row]));

  const doubtOf = (row: number) => (topics[row] < 0 ? 1 : 1 - confidences[row]);
  const priorities = new Map<number, number>();
  for (const members of groupsOf(open.map((row) => topics[row] + 1))) {
    const rows = members.map((at) => open[at]).sort((a, b) => doubtOf(b) - doubtOf(a));
    for (const [turn, row] of rows.slice(0, count).entries())
      priorities.set(row, doubtOf(row) / Math.sqrt(1 + turn));
  }
  const candidates = [...priorities.keys()];
  const rows = topIndices([...priorities.values()], count)
    .map((at) => candidates[at])
    .sort((a, b) => doubtOf(b) - doubtOf(a));

  const { biases = [] } = model.profiles;
  const affinities = await affinitiesOf(
    pickEvidence(evidence, rows),
    new Int32Array(rows.length).fill(-1),
    tablesOf(model.profiles),
  );
  return rows.map((row, at) => {
    const { document: index, ...stretch } = passages?.[row] ?? { document: row };
    const biased = rowOf(affinities, at).map((affinity, profile) => affinity + (biases[profile] ?? 0));
    const ranked = new Set(topIndices(biased, biased.length).map((profile) => model.owners[profile]));
    return {
      index,
      id: idOf(inputs[index], index),
      ...stretch,
      topic: topics[row],
      confidence: topics[row] < 0 ? 0 : roundedConfidence(confidences[row]),
      alternatives: [...ranked].filter((topic) => topic >= 0 && topic !== topics[row]).slice(0, ALTERNATIVES),
    };
  });
}
