import { readFileSync } from "node:fs";
import { lazy } from "../../core/lazy.ts";
import type { Candidate } from "../candidates.ts";
import type { Passage } from "../passage.ts";

/** Where a word can stand in relation to a candidate. */
export const PLACES = ["alone", "first", "last", "before", "after"] as const;

/** A network with one hidden layer over a candidate's cues, and what the words in and beside it add. */
export interface PhraseModel {
  /** For each hidden unit: a weight for each cue, then its bias, then its weight in the output. */
  readonly units: readonly (readonly number[])[];
  readonly bias: number;
  /** For each common term, what it adds to the log-odds in each of the `PLACES`. */
  readonly words: ReadonlyMap<string, readonly number[]>;
}

/** Written by bench/fit-keyword-weights.js, which names the data. */
const stored = (language: string) =>
  lazy((): PhraseModel => {
    const file = new URL(`../../../models/keywords/${language}.json`, import.meta.url);
    const { units, bias, words } = JSON.parse(readFileSync(file, "utf8"));
    return { units, bias, words: new Map(Object.entries(words)) };
  });

export const [chineseModel, englishModel] = ["chinese", "english"].map(stored);

/** The position of the word in each of the `PLACES` at a candidate's first occurrence, or -1. */
export function wordsAround({ words }: Passage, { positions: [first], length }: Candidate): number[] {
  const end = first + length;
  return [
    length === 1 ? first : -1,
    length === 1 ? -1 : first,
    length === 1 ? -1 : end - 1,
    words[first].followsOn ? first - 1 : -1,
    end < words.length && words[end].followsOn ? end : -1,
  ];
}

/** The log-odds that a candidate is a keyword. */
export function logOdds(
  model: PhraseModel,
  passage: Passage,
  candidate: Candidate,
  cues: readonly number[],
): number {
  let total = model.bias;
  for (const weights of model.units) {
    let input = weights[cues.length];
    for (let cue = 0; cue < cues.length; cue++) input += weights[cue] * cues[cue];
    if (input > 0) total += input * weights[cues.length + 1];
  }
  const around = wordsAround(passage, candidate);
  for (let place = 0; place < around.length; place++)
    if (around[place] >= 0) total += model.words.get(passage.words[around[place]].term)?.[place] ?? 0;
  return total;
}
