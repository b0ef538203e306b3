import { CONTENT, STOP } from "../../text/analyzer.ts";
import { type Candidate, standsAlone } from "../candidates.ts";
import type { Passage } from "../passage.ts";
import type { Roles } from "./roles.ts";

const MAX_WORDS = 4;
const MAX_CHINESE_LENGTH = 12;
/** Up to this many words, a text's keyword may well be said only once. */
const SHORT_TEXT = 250;
const LEAST_OPENING = 30;

/** A run is wanted if it starts among the first words, or occurs often enough. */
export interface Demand {
  readonly opening: number;
  readonly occurrences: number;
}

export const EVERY_RUN: Demand = { opening: Infinity, occurrences: 1 };

/** What the best keywords of a text meet. The longer it is, the more it repeats them. */
export function demandOf({ words, bodyStart }: Passage): Demand {
  const size = words.length / SHORT_TEXT;
  const titleWords = words.findIndex(({ start }) => start >= bodyStart);
  return {
    opening: Math.max(SHORT_TEXT / size ** 4, titleWords + LEAST_OPENING),
    occurrences: Math.max(2, Math.round(1.7 + Math.log2(size))),
  };
}

/** The runs of a few words that could be phrases: they hold no stop word, adverb or the like. */
export function phraseRuns({ words, counts }: Passage, roles: Roles, demand: Demand): Candidate[] {
  const found: Candidate[] = [];
  const isWanted = (positions: readonly number[]) =>
    positions.length >= demand.occurrences || positions[0] < demand.opening;
  // Counting comes first, since it spares looking most words up.
  const fits = (at: number, first: number) =>
    (counts[words[at].vertex] >= demand.occurrences || first < demand.opening) &&
    roles.at(at).continuation > 0;

  function grow(positions: number[], length: number): void {
    if (isPhrase(positions, length)) found.push({ length, positions });
    if (length === MAX_WORDS) return;
    let longer: Map<number, number[]> | undefined;
    for (const first of positions) {
      const last = first + length;
      if (last === words.length || !words[last].followsOn || !fits(last, first)) continue;
      if (words[last].end - words[first].start > MAX_CHINESE_LENGTH && isChinese(first) && isChinese(last))
        continue;
      if (positions.length === 1) {
        grow(positions, length + 1);
        return;
      }
      longer ??= new Map();
      if (!longer.get(words[last].vertex)?.push(first)) longer.set(words[last].vertex, [first]);
    }
    for (const group of longer?.values() ?? []) if (isWanted(group)) grow(group, length + 1);
  }

  const isChinese = (at: number) => words[at].entry?.isChinese;
  /** Such an "of" is inside a name or a fixed phrase, whose halves mean something else. */
  const isOf = (at: number) => words[at]?.term === "of" && roles.at(at).isGlue;
  const isShortVerb = (at: number) =>
    words[at].end - words[at].start === 1 && roles.at(at).wordClass === "verb";

  function isPhrase(positions: readonly number[], length: number): boolean {
    const first = positions[0];
    const last = first + length - 1;
    if (positions.every((start) => isOf(start - 1) || isOf(start + length))) return false;
    if (length === 1) return standsAlone(words[first]);
    if (words[last].kind === STOP || (words[first].kind !== CONTENT && words[last].kind !== CONTENT))
      return false;
    // A verb of one character at either end is part of a term only if the text says so twice.
    return positions.length > 1 || !(isShortVerb(first) || isShortVerb(last));
  }

  const byTerm = new Array<number[] | undefined>(counts.length).fill(undefined);
  for (let at = 0; at < words.length; at++) {
    const { vertex, kind } = words[at];
    if (kind === STOP || !fits(at, at) || roles.at(at).isGlue) continue;
    if (!byTerm[vertex]?.push(at)) byTerm[vertex] = [at];
  }
  for (const positions of byTerm) if (positions && isWanted(positions)) grow(positions, 1);
  return found;
}
