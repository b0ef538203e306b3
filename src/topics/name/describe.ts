import { groupsOf, range, topIndices } from "../../core/arrays.ts";
import { rowColumns, rowValues, type SparseMatrix } from "../../core/sparse.ts";
import { hasHan } from "../../text/characters.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { FEW_DOCUMENTS } from "../assign/space.ts";
import type { TopicSettings } from "../options.ts";
import { stagesOf } from "../stages.ts";
import { labelTopics } from "./labels.ts";
import { asWritten, type growPhrase, isUnit, type Occurrence, type Phrase } from "./phrases.ts";

export interface TopicWord {
  readonly text: string;
  readonly score: number;
}

export interface Description {
  readonly label: string;
  /** Best first. */
  readonly words: TopicWord[];
  /** The terms that its leading words are made of. */
  readonly terms: number[];
}

export interface Described {
  readonly corpus: Corpus;
  /** Each text's topic, below `count`, or -1. A topic may have no text. */
  readonly labels: Int32Array;
  readonly count: number;
  readonly settings: Pick<TopicSettings, "words" | "preset" | "dictionary">;
  /** A row a topic and a column a term, from a method that has its own view of the words. */
  readonly termScores?: SparseMatrix;
}

/** Some candidates vanish into phrases, so there are this many for each word to list. */
const CANDIDATES_PER_WORD = 3;
const LEADING_WORDS = 6;
const LABEL_CANDIDATES = 10;
/** Enough occurrences of a word to tell its usual spelling and company. */
const SAMPLE_SIZE = 120;
const SAMPLES_PER_DOCUMENT = 2;

/** The words and the label of each topic. One with a `given` label keeps it. */
export function describeTopics(found: Described, given: readonly (string | undefined)[]): Description[] {
  const { corpus, settings } = found;
  const { toPhrase, name } = stagesOf(settings);
  const words = wordsOf(found, Math.max(settings.words, LABEL_CANDIDATES), toPhrase);
  const names = labelTopics(
    words.map((list) => list.map(({ text }) => text)),
    name?.(corpus, groupsIn(found), given) ?? given,
  );
  return words.map((list, topic) => ({
    label: names[topic],
    words: list
      .slice(0, settings.words)
      .map(({ text, score }) => ({ text, score: Number(score.toPrecision(4)) })),
    terms: list.slice(0, LEADING_WORDS).flatMap(({ terms }) => terms),
  }));
}

/** Each topic's best words as they are before any grows into a phrase. */
export function singleWords(found: Described, count: number): (TopicWord & Phrase)[][] {
  return wordsOf(found, count, asWritten);
}

/** The rows of each topic, and then those without one, if there are any. */
function groupsIn({ labels, count }: Described): number[][] {
  const [outliers = [], ...filled] = groupsOf(labels.map((label) => label + 1));
  const topics = range(count).map((topic) => filled[topic] ?? []);
  return outliers.length > 0 ? [...topics, outliers] : topics;
}

function wordsOf(found: Described, count: number, toPhrase: typeof growPhrase) {
  const { corpus, settings, termScores } = found;
  const groups = groupsIn(found);
  const scores = termScores ?? stagesOf(settings).scoreTerms(corpus, groups);
  const isFragment = corpus.terms.map(
    (term) => term.length === 1 && hasHan(term) && !settings.dictionary?.includes(term),
  );
  return groups.slice(0, found.count).map((members, topic) => {
    const candidates = bestTerms(scores, topic, isFragment, CANDIDATES_PER_WORD * count);
    return listWords(corpus, members, candidates, count, toPhrase);
  });
}

/** A topic's best terms with their scores. Lone Chinese characters are mostly broken words, and come last. */
function bestTerms(
  scores: SparseMatrix,
  topic: number,
  isFragment: boolean[],
  count: number,
): Map<number, number> {
  const terms = rowColumns(scores, topic);
  const values = rowValues(scores, topic).map((score, at) => (isFragment[terms[at]] ? score / 10 : score));
  return new Map(topIndices(values, count).map((at) => [terms[at], values[at]]));
}

/** Puts terms into words and phrases, with no term in two of them. */
function listWords(
  corpus: Corpus,
  members: readonly number[],
  candidates: ReadonlyMap<number, number>,
  count: number,
  toPhrase: typeof growPhrase,
): (TopicWord & Phrase)[] {
  const occurrences = findOccurrences(corpus, members, [...candidates.keys()]);
  const listed: (TopicWord & Phrase)[] = [];
  for (const [index, [term, score]] of [...candidates].entries()) {
    if (listed.length === count) break;
    if (listed.some(({ terms }) => terms.includes(term)) || isUnit(corpus, occurrences[index])) continue;
    // A word of one document tells little of a topic that has more.
    const isLone = occurrences[index].every(({ text }, _, [first]) => text === first.text);
    if (isLone && members.length > 1 && corpus.texts.length > FEW_DOCUMENTS) continue;
    const phrase = toPhrase(corpus, occurrences[index]);
    const overlaps = listed.some(({ terms }) => terms.some((part) => phrase.terms.includes(part)));
    if (!overlaps) listed.push({ ...phrase, score });
  }
  return listed;
}

/** A sample of each term's occurrences, spread over the documents. */
function findOccurrences(
  corpus: Corpus,
  members: readonly number[],
  terms: readonly number[],
): Occurrence[][] {
  const found = terms.map((): Occurrence[] => []);
  const slots = new Int16Array(corpus.terms.length).fill(-1);
  for (const [slot, term] of terms.entries()) slots[term] = slot;
  // A stride that is prime, and so visits every member, keeps a sorted file's first rows from speaking for all.
  for (let visit = 0, wanted = terms.length * SAMPLE_SIZE; visit < members.length && wanted > 0; visit++) {
    const text = members[(visit * 15_485_863) % members.length];
    for (let at = corpus.offsets[text]; at < corpus.offsets[text + 1]; at++) {
      if (slots[corpus.tokens[at]] < 0) continue;
      const list = found[slots[corpus.tokens[at]]];
      if (list.length === SAMPLE_SIZE || list.at(-SAMPLES_PER_DOCUMENT)?.text === text) continue;
      list.push({ text, first: at, last: at });
      wanted--;
    }
  }
  return found;
}
