import { balancedRanges, TaskGroup } from "../../compute/parallel.ts";
import type { BatchOptions } from "../../compute/stream.ts";
import { sum } from "../../core/arrays.ts";
import { IntList } from "../../core/int-list.ts";
import { Numbering } from "../../core/numbering.ts";
import { sampleOf } from "../../core/random.ts";
import { renumber } from "../../core/renumber.ts";
import { SparseBuilder, type SparseMatrix } from "../../core/sparse.ts";
import { CONTENT, type TextOptions } from "../analyzer.ts";
import { hasHan } from "../characters.ts";
import { fullTexts, type Parts } from "../document.ts";
import { Lexicon } from "../words/lexicon.ts";
import { collect, runDocuments } from "./batches.ts";

/** The content words of many texts. Text i has the tokens from `offsets[i]` up to `offsets[i + 1]`. */
export interface Corpus {
  readonly texts: readonly string[];
  /** Each term, by id, in order of first occurrence. */
  readonly terms: readonly string[];
  readonly offsets: Int32Array;
  /** Each token's term id, and where it stands in its text. */
  readonly tokens: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

type Batch = Omit<Corpus, "texts">;

const PACE = { batch: 3_000_000, overhead: 20 };
/** Fewer characters are read sooner when they are cut to fit the threads, which a run that may resume cannot do. */
const WORTH_RESUMING = 30_000_000;
const CHARACTERS_PER_MS = 20_000;
const CHINESE_COST = 6;
const STAGE = "Reading words";

export function analyzeBatch({ texts, options }: { texts: readonly string[]; options: TextOptions }): Batch {
  const { analyzer } = Lexicon.for(options);
  const offsets = new Int32Array(texts.length + 1);
  const [tokens, starts, ends] = [new IntList(), new IntList(), new IntList()];
  for (const [index, text] of texts.entries()) {
    const found = analyzer.analyze(text);
    const { kinds } = found;
    for (let at = 0; at < kinds.length; at++) {
      if (kinds[at] !== CONTENT) continue;
      tokens.push(found.terms[at]);
      starts.push(found.starts[at]);
      ends.push(found.ends[at]);
    }
    offsets[index + 1] = tokens.length;
  }
  const own = tokens.view().slice();
  const terms = renumber(own).map((term) => analyzer.terms[term]);
  return { terms, offsets, tokens: own, starts: starts.view().slice(), ends: ends.view().slice() };
}

/** Tokenizes every text once, on all cores, or wherever an executor sends the batches. */
export async function analyzeCorpus(
  texts: readonly string[],
  { stopWords, dictionary }: TextOptions,
  run: BatchOptions,
): Promise<Corpus> {
  const kernel = { module: import.meta.url, run: analyzeBatch };
  const options = { stopWords, dictionary };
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
function join(texts: readonly string[], batches: readonly Batch[]): Corpus {
  if (batches.length === 1) return { texts, ...batches[0] };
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
  return { texts, terms: vocabulary.keys, offsets, tokens, starts, ends };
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
