import { readFileSync } from "node:fs";
import { sum } from "../../core/arrays.ts";
import { lazy } from "../../core/lazy.ts";
import { type Matrix, zeros } from "../../core/matrix.ts";
import { coreOf, termOf } from "../../text/words/terms.ts";
import { DIMENSIONS, WordTable } from "./word-table.ts";

/** Written by scripts/word-table. */
const builtIn = lazy(
  () => new WordTable(readFileSync(new URL("../../../models/word-vectors.bin", import.meta.url))),
);

/** That of the table's last words, which an unknown term gets too. */
const HIGHEST_RARITY = 11.5;
/** In characters. Longer Chinese words are idioms and names, which are found whole or not at all. */
const LONGEST_PART = 4;
const PARTS = /\p{sc=Han}+|[^\P{L}\p{sc=Han}]{2,}/gu;

export interface TermVectors {
  /**
   * A row a term. A known term's has a length of about 1, and more the more it says about a subject. One that is guessed
   * from the term's parts is shorter, and an unknown term's is zero. The first columns matter most.
   */
  readonly vectors: Matrix;
  /** How rare each term is in general: the logarithm of its rank by frequency. */
  readonly rarities: Float32Array;
}

/** The built-in vectors of some terms, as `termOf` writes them. Chinese and English share one space. */
export function termVectors(terms: readonly string[]): TermVectors {
  const vectors = zeros(terms.length, DIMENSIONS);
  for (const [row, term] of terms.entries()) addTermVector(term, 1, vectors.data, row * DIMENSIONS);
  return { vectors, rarities: Float32Array.from(terms, rarityOf) };
}

export function rarityOf(term: string): number {
  return rarityAt(recordOf(term));
}

/** A negated word has the plain word's record: "not clean" is about cleanliness too. */
function recordOf(term: string): number {
  const record = builtIn().find(term);
  const core = record < 0 && coreOf(term);
  return core ? builtIn().find(core) : record;
}

const rarityAt = (record: number) => (record < 0 ? HIGHEST_RARITY : builtIn().rarityOf(record));

/** Adds a multiple of a term's vector, or of its leading `dimensions`, to `data` from `start` on. */
export function addTermVector(
  term: string,
  weight: number,
  data: Float32Array,
  start: number,
  dimensions = DIMENSIONS,
): void {
  const table = builtIn();
  const whole = recordOf(term);
  if (whole >= 0) {
    table.addVector(whole, weight, data, start, dimensions);
    return;
  }
  const records = partsOf(term, table);
  // The rarer parts say more, and the unknown ones keep their share, which shortens the mean.
  const total = sum(records.map(rarityAt));
  for (const record of records)
    if (record >= 0) table.addVector(record, (weight * rarityAt(record)) / total, data, start, dimensions);
}

/** The records of the words in "wi-fi", "iphone14" or 外卖小哥, with -1 for an unknown one. */
function partsOf(term: string, table: WordTable): number[] {
  return Array.from(term.match(PARTS) ?? []).flatMap((part) =>
    /^\p{sc=Han}/u.test(part) ? chineseParts(part, table) : table.find(termOf(part)),
  );
}

/** Takes the longest known words from the end, where a Chinese compound has its head. */
function chineseParts(run: string, table: WordTable): number[] {
  const records: number[] = [];
  for (let end = run.length; end > 0; ) {
    let start = Math.max(0, end - LONGEST_PART);
    while (start < end - 1 && table.find(run.slice(start, end)) < 0) start++;
    records.push(table.find(run.slice(start, end)));
    end = start;
  }
  return records;
}
