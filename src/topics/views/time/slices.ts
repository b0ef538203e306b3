import { argmax, groupsOf, range, sum } from "../../../core/arrays.ts";
import { forEachWithBreaks, type RunOptions } from "../../../core/run.ts";
import { rowColumns, rowValues } from "../../../core/sparse.ts";
import type { Analysis } from "../../analysis.ts";
import { corpusOf } from "../../derived.ts";
import type { Phrase } from "../../name/phrases.ts";
import { distinctiveness } from "../../name/term-scores.ts";
import type { Slices } from "../statistics/counts.ts";
import { Postings } from "./postings.ts";
import { wordingOf } from "./wording.ts";

/** A topic cut into periods or groups. */
export interface SlicedTopic {
  readonly id: number;
  /** How many of its documents each has. */
  readonly sizes: number[];
  /** A few words for each, best first, all from the topic's documents there. */
  readonly words: string[][];
}

interface Tuning extends RunOptions {
  readonly globalTuning: boolean;
  readonly evolutionTuning: boolean;
}

const WORDS = 5;
/** BERTopic gives each a half, which leaves a period a quarter of the say in its own words. */
const EVOLUTION_WEIGHT = 0.25;
const GLOBAL_WEIGHT = 0.25;

/**
 * Each topic's words in each period or group.
 *
 * As in Grootendorst (2022), a slice's scores come from its counts and the whole topic's factors, sum to one, and
 * are blended with the slice before and with the whole topic. Unlike there, blending only ranks the slice's own terms,
 * so no word shows before its time.
 */
export async function sliceWords(analysis: Analysis, { places: ofDocuments, count }: Slices, tuning: Tuning) {
  const places = analysis.passages?.map(({ document }) => ofDocuments[document]) ?? ofDocuments;
  const [corpus, labels] = [corpusOf(analysis), analysis.assignments.topics];
  const [outliers, ...filled] = groupsOf(labels.map((label) => label + 1));
  const topics = analysis.topics.map(({ id }) => filled[id] ?? []);
  const scores = distinctiveness(corpus, [...topics, outliers]);
  const postings = new Postings(corpus);
  const overall = new Float64Array(corpus.terms.length);
  const recent = new Float64Array(corpus.terms.length);
  const evolution = tuning.evolutionTuning ? EVOLUTION_WEIGHT : 0;
  const global = tuning.globalTuning ? GLOBAL_WEIGHT : 0;

  const sliced: string[][][] = [];
  await forEachWithBreaks(topics, tuning, "Following topics", (members, id) => {
    const [unplaced, ...slices] = range(count + 1).map((): number[] => []);
    for (const text of members) (slices[places[text]] ?? unplaced).push(text);
    postings.clear();
    postings.add(unplaced);
    const held = slices.map((texts) => postings.add(texts));

    const [topicTerms, topicScores] = [rowColumns(scores, id), rowValues(scores, id)];
    const topicTotal = sum(topicScores);
    for (let at = 0; at < topicTerms.length; at++) overall[topicTerms[at]] = topicScores[at] / topicTotal;

    const wording = wordingOf(analysis, postings, places);
    const words = held.map(({ terms, counts }, slice) => {
      const share = slices[slice].length / members.length;
      const own = terms.map((term, at) => overall[term] * belonging(counts[at], postings.count(term), share));
      const total = sum(own);
      const evolved = terms.map((term, at) => blend(own[at] / total, recent[term], evolution));
      for (const term of held[slice - 1]?.terms ?? []) recent[term] = 0;
      for (let at = 0; at < terms.length; at++) recent[terms[at]] = evolved[at];
      const tuned = terms.map((term, at) => blend(evolved[at], overall[term], global));
      return bestWords(tuned, (at) => wording(terms[at], slice));
    });
    for (const term of held[count - 1].terms) recent[term] = 0;
    sliced.push(words);
  });
  return sliced;
}

/**
 * How much a term belongs to a slice with some `share` of the topic: the part of its documents that are there,
 * times their excess over chance. The constants keep a word that occurs once or twice from scoring on both.
 */
function belonging(inSlice: number, inTopic: number, share: number): number {
  return (inSlice / (inTopic + 3)) * (inSlice / (share * inTopic + 1));
}

const blend = (value: number, other: number, weight: number) => (1 - weight) * value + weight * other;

/** The best few words and phrases, with no term in two of them. Uses up the scores. */
function bestWords(scores: number[], phraseAt: (index: number) => Phrase | undefined): string[] {
  const listed: Phrase[] = [];
  for (let tried = 0; tried < scores.length && listed.length < WORDS; tried++) {
    const best = argmax(scores);
    scores[best] = -Infinity;
    const phrase = phraseAt(best);
    if (phrase && !listed.some(({ terms }) => terms.some((term) => phrase.terms.includes(term))))
      listed.push(phrase);
  }
  return listed.map(({ text }) => text);
}
