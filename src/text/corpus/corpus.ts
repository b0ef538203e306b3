import { balancedRanges, TaskGroup } from "../../compute/parallel.ts";
import type { BatchOptions } from "../../compute/stream.ts";
import { sum } from "../../core/arrays.ts";
import { IntList } from "../../core/int-list.ts";
import { Numbering } from "../../core/numbering.ts";
import { textOptionsOf } from "../../core/options.ts";
import { sampleOf } from "../../core/random.ts";
import { renumber } from "../../core/renumber.ts";
import { SparseBuilder, type SparseMatrix } from "../../core/sparse.ts";
import { CONTENT } from "../analyzer.ts";
import { isNonAnswer } from "../asides/asides.ts";
import { addUp, countAsides, type Tally } from "../asides/tally.ts";
import { hasHan } from "../characters.ts";
import { fullTexts, type Parts } from "../document.ts";
import type { TextOptions } from "../options.ts";
import { Lexicon } from "../words/lexicon.ts";
import { forEachWord, isAffix } from "../words/new-words.ts";
import { AFFIX } from "../words/roles.ts";
import { collect, runDocuments } from "./batches.ts";

/** The content words of many texts. Text i has the tokens from `offsets[i]` up to `offsets[i + 1]`. */
export interface Corpus {
  /** As given, but a non-answer is blank. */
  readonly texts: readonly string[];
  /** Each term, by id, in order of first occurrence. */
  readonly terms: readonly string[];
  readonly offsets: Int32Array;
  /** Each token's term id, and where it stands in its text. */
  readonly tokens: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

interface Batch extends Omit<Corpus, "texts"> {
  readonly tally: Tally;
  readonly nonAnswers: readonly number[];
}

const PACE = { batch: 3_000_000, overhead: 20 };
/** Fewer characters are read sooner when they are cut to fit the threads, which a run that may resume cannot do. */
const WORTH_RESUMING = 30_000_000;
const CHARACTERS_PER_MS = 20_000;
const CHINESE_COST = 6;
const STAGE = "Reading words";

export function analyzeBatch({ texts, options }: { texts: readonly string[]; options: TextOptions }): Batch {
  const { analyzer } = Lexicon.for(options);
  const { vocabulary } = analyzer;
  const offsets = new Int32Array(texts.length + 1);
  const [tokens, starts, ends] = [new IntList(), new IntList(), new IntList()];
  const tally: Tally = {};
  const nonAnswers: number[] = [];
  for (const [index, text] of texts.entries()) {
    const isLeftOut = isNonAnswer(text, options);
    if (isLeftOut) tally.placeholder = nonAnswers.push(index);
    const found = analyzer.analyze(isLeftOut ? "" : text);
    countAsides(tally, analyzer.asides);
    const { kinds, spellings } = found;
    for (let at = 0; at < kinds.length; at++) {
      if (kinds[at] !== CONTENT && !(vocabulary.rolesOf(spellings[at]) & AFFIX)) continue;
      tokens.push(found.terms[at]);
      starts.push(found.starts[at]);
      ends.push(found.ends[at]);
    }
    offsets[index + 1] = tokens.length;
  }
  const own = tokens.view().slice();
  const terms = renumber(own).map((term) => analyzer.terms[term]);
  return {
    terms,
    offsets,
    tokens: own,
    starts: starts.view().slice(),
    ends: ends.view().slice(),
    tally,
    nonAnswers,
  };
}

/** Tokenizes every text once, on all cores, or wherever an executor sends the batches. */
export async function analyzeCorpus(
  texts: readonly string[],
  options: TextOptions,
  run: BatchOptions,
): Promise<Corpus> {
  const { pieces } = await readPieces(texts, options, run);
  return withWords(pieces, options.learned?.words ?? []);
}

/** The same on this thread. */
export function analyzeHere(texts: readonly string[], options: TextOptions): Corpus {
  return withWords(join(texts, [analyzeBatch({ texts, options })]).pieces, options.learned?.words ?? []);
}

/** The content words, and the stop words that may yet turn out to be parts of new ones. */
export async function readPieces(
  texts: readonly string[],
  given: TextOptions,
  run: BatchOptions,
): Promise<{ pieces: Corpus; tally: Tally }> {
  const kernel = { module: import.meta.url, run: analyzeBatch };
  const options = textOptionsOf(given);
  const characters = new Float64Array(texts.length + 1);
  for (const [index, text] of texts.entries()) characters[index + 1] = characters[index] + text.length;
  const total = characters[texts.length];
  if (run.executor && (run.executor.isRemote || total > WORTH_RESUMING)) {
    const job = { kernel, taskFor: (parts: Parts[]) => ({ texts: fullTexts(parts), options }), pace: PACE };
    const batches = await collect(runDocuments(texts, job, STAGE, run));
    return join(
      texts,
      batches.map(([, batch]) => batch),
    );
  }

  const group = new TaskGroup(run, (total * costOf(texts)) / CHARACTERS_PER_MS);
  const parts = balancedRanges(characters, group.size * (Math.ceil(total / group.size / PACE.batch) || 1));
  const report = (done: number) => run.onProgress?.({ stage: STAGE, done, total: parts.length });
  report(0);
  const tasks = parts.map(({ start, end }) => ({ texts: texts.slice(start, end), options }));
  return join(texts, await group.map(kernel, tasks, report));
}

/** What a character costs, roughly, beside an English one. */
function costOf(texts: readonly string[]): number {
  const sample = sampleOf(texts.length, 20, 0);
  return (
    1 + (CHINESE_COST * sample.filter((at) => hasHan(texts[at].slice(0, 100))).length) / (sample.length || 1)
  );
}

/** Joins batches under one numbering, which is therefore the same however the texts were cut. */
function join(given: readonly string[], batches: readonly Batch[]): { pieces: Corpus; tally: Tally } {
  const texts = [...given];
  let first = 0;
  for (const { nonAnswers, offsets } of batches) {
    for (const row of nonAnswers) texts[first + row] = "";
    first += offsets.length - 1;
  }
  if (batches.length === 1) {
    const { tally, nonAnswers: _, ...batch } = batches[0];
    return { pieces: { texts, ...batch }, tally };
  }
  const vocabulary = new Numbering();
  const size = sum(batches.map((batch) => batch.tokens.length));
  const offsets = new Int32Array(texts.length + 1);
  const [tokens, starts, ends] = [new Int32Array(size), new Int32Array(size), new Int32Array(size)];
  let text = 0;
  for (const batch of batches) {
    const base = offsets[text];
    const ids = batch.terms.map((term) => vocabulary.idOf(term));
    for (let at = 0; at < batch.tokens.length; at++) tokens[base + at] = ids[batch.tokens[at]];
    starts.set(batch.starts, base);
    ends.set(batch.ends, base);
    for (let i = 1; i < batch.offsets.length; i++) offsets[++text] = base + batch.offsets[i];
  }
  const pieces = { texts, terms: vocabulary.keys, offsets, tokens, starts, ends };
  return { pieces, tally: addUp(batches.map(({ tally }) => tally)) };
}

/** Joins the pieces that spell these words, and drops the stop words that are left over. It uses the pieces up. */
export function withWords(pieces: Corpus, words: readonly string[]): Corpus {
  const { texts, offsets, tokens, starts, ends } = pieces;
  if (words.length === 0 && !pieces.terms.some(isAffix)) return pieces;
  const terms = [...pieces.terms];
  const ids = new Map(words.map((word) => [word, -1]));
  for (const [id, term] of terms.entries()) if (ids.has(term)) ids.set(term, id);
  for (const [word, id] of ids) if (id < 0) ids.set(word, terms.push(word) - 1);
  forEachWord(pieces, words, (word, first, last) => {
    tokens.fill(-1, first, last)[last] = ids.get(word) ?? -1;
    starts[last] = starts[first];
  });

  const isKept = terms.map((term) => !isAffix(term));
  let size = 0;
  for (let text = 0, at = 0; text < texts.length; text++) {
    for (; at < offsets[text + 1]; at++) {
      if (tokens[at] < 0 || !isKept[tokens[at]]) continue;
      tokens[size] = tokens[at];
      starts[size] = starts[at];
      ends[size++] = ends[at];
    }
    offsets[text + 1] = size;
  }
  const kept = {
    tokens: tokens.subarray(0, size),
    starts: starts.subarray(0, size),
    ends: ends.subarray(0, size),
  };
  return { texts, terms: renumber(kept.tokens).map((id) => terms[id]), offsets, ...kept };
}

/** Some of the texts, under the same numbering of terms. */
export function pickTexts(corpus: Corpus, rows: readonly number[]): Corpus {
  const offsets = new Int32Array(rows.length + 1);
  for (const [at, row] of rows.entries())
    offsets[at + 1] = offsets[at] + corpus.offsets[row + 1] - corpus.offsets[row];
  const [tokens, starts, ends] = [corpus.tokens, corpus.starts, corpus.ends].map((all) => {
    const picked = new Int32Array(offsets[rows.length]);
    for (const [at, row] of rows.entries())
      picked.set(all.subarray(corpus.offsets[row], corpus.offsets[row + 1]), offsets[at]);
    return picked;
  });
  return { texts: rows.map((row) => corpus.texts[row]), terms: corpus.terms, offsets, tokens, starts, ends };
}

/** How often each text holds each term; a token counts as its weight, if given. */
export function countTerms({ texts, terms, offsets, tokens }: Corpus, weights?: Float32Array): SparseMatrix {
  const counts = new SparseBuilder(tokens.length);
  for (let text = 0; text < texts.length; text++) {
    for (let at = offsets[text]; at < offsets[text + 1]; at++)
      counts.add(tokens[at], weights ? weights[at] : 1);
    counts.endRow();
  }
  return counts.build(terms.length);
}
