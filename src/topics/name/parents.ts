import { argmax, sum } from "../../core/arrays.ts";
import type { TextOptions } from "../../text/analyzer.ts";
import { listOf } from "../../text/characters.ts";
import { analyzeHere } from "../../text/corpus/corpus.ts";
import type { ModelTopic } from "../model.ts";
import { areTwins } from "./labels.ts";

const MOST_PARTS = 3;
/** A name is finished once it stands for this share of the documents under it. */
const ENOUGH = 0.7;
/** A part stands for at least this share of them. */
const SLIVER = 0.15;
const LEADING_WORDS = 6;

/** How far each word stands for one topic, from 0 to 1, by the word's lower-case spelling. */
type Claims = ReadonlyMap<string, { readonly text: string; readonly weight: number }>;

/**
 * Names groups of topics, each by the fewest words that stand for most of it: "card" for "card declined" and "link my
 * card". It needs no documents. Earlier groups get the plainer names, and no name is that of a topic or another group.
 */
export function nameParents(
  topics: readonly ModelTopic[],
  groups: readonly (readonly number[])[],
  options: TextOptions,
): string[] {
  const claims = claimsOf(topics, options);
  const taken = new Set(topics.map(({ label }) => label.toLowerCase()));
  return groups.map((group) => {
    const sizes = group.map((id) => topics[id].size + 1);
    const total = sum(sizes);
    const words = coveringWords(
      group.map((id) => claims[id]),
      sizes.map((size) => size / total),
      (name) => taken.has(name.toLowerCase()),
    );
    const name = listOf(words.length > 0 ? words : group.slice(0, MOST_PARTS).map((id) => topics[id].label));
    const distinct = taken.has(name.toLowerCase()) ? `${name} (${group.length})` : name;
    taken.add(distinct.toLowerCase());
    return distinct;
  });
}

/** A topic stands for each word of its name, and for its leading words, which count less the later they come. */
function claimsOf(topics: readonly ModelTopic[], options: TextOptions): Claims[] {
  const { offsets, starts, ends } = analyzeHere(
    topics.map(({ label }) => label),
    options,
  );
  return topics.map(({ label, words }, id) => {
    const claims = new Map<string, { text: string; weight: number }>();
    const claim = (text: string, weight: number) => {
      const key = text.toLowerCase();
      if (text.length > 1) claims.set(key, { text, weight: weight + (claims.get(key)?.weight ?? 0) });
    };
    for (const [place, { text }] of words.slice(0, LEADING_WORDS).entries())
      claim(text, 0.5 / (1 + place / 2));
    for (let at = offsets[id]; at < offsets[id + 1]; at++) claim(label.slice(starts[at], ends[at]), 0.5);
    return claims;
  });
}

/** Takes in turn the word that stands for most of what is left. `shares` has each topic's share of the documents. */
function coveringWords(
  topics: readonly Claims[],
  shares: readonly number[],
  isTaken: (name: string) => boolean,
) {
  const left = [...shares];
  const chosen: string[] = [];
  while (chosen.length < MOST_PARTS && (sum(left) > 1 - ENOUGH || isTaken(listOf(chosen)))) {
    const tallies = new Map<string, { text: string; gain: number; share: number }>();
    for (const [at, claims] of topics.entries()) {
      for (const [key, { text, weight }] of claims) {
        const tally = tallies.get(key) ?? { text, gain: 0, share: 0 };
        // Topics that are covered keep a small say, for when the name must go on to differ from another.
        tally.gain += weight * (left[at] + 0.1 * shares[at]);
        tally.share += shares[at];
        tallies.set(key, tally);
      }
    }
    const fresh = [...tallies].filter(([, { text }]) => !chosen.some((other) => areTwins(text, other)));
    const [key, best] = fresh[argmax(fresh.map(([, { gain }]) => gain))] ?? [];
    if (!best || (best.share < SLIVER && chosen.length > 1)) break;
    chosen.push(best.text);
    for (const [at, claims] of topics.entries()) if (claims.has(key)) left[at] = 0;
  }
  return chosen;
}
