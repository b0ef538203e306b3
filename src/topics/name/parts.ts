import { commonest, sum } from "../../core/arrays.ts";
import { type Candidate, candidatesOf, type Mention } from "./candidates.ts";
import type { Usage } from "./usage.ts";
import { vocabularyOf } from "./vocabulary.ts";
import { bestWording, type Wording, wholeShare } from "./wording.ts";

/** A word or phrase that could be a topic's name, or one part of it. */
export interface Part extends Wording {
  readonly stems: readonly number[];
  /** Its content words, without their negation. */
  readonly terms: readonly string[];
  /** The share of the topic's texts that speak of all its words. */
  readonly share: number;
  readonly score: number;
}

/** What a smaller share of a topic speaks of is not what the topic is about. */
export const SLIVER = 0.2;
/** Related words may vouch for a phrase, but this share of the topic must say it. */
const LEAST_SAID = 0.07;
/** So must this share of those that use its rarest word, or its words only meet by chance. */
const LEAST_BOND = 0.2;
/** What a word must be worth, beside a phrase's best, to add to it. */
const WORD_COST = 0.08;
/** A phrase says how its words belong together, which a list does not. */
const PHRASE_BONUS = 1.5;
/** What is lost by fitting another topic just as well. */
const RIVALRY_COST = 0.3;
/** In a sample of more words than this, two texts may share a wording by chance. */
const SMALL_SAMPLE = 110;

/** What a topic could be called, best first. A phrase is worth its words, and more the more often they stand together. */
export function partsOf(usage: Usage, topic: number): Part[] {
  const { rows, length } = usage.samples[topic];
  const vocabulary = vocabularyOf(usage, topic);

  function partOf({ stems, mentions }: Candidate): Part[] {
    if (mentions.length < 2) return [];
    const words = stems.flatMap((stem) => vocabulary.get(stem) ?? []);
    const share = sum(words.map(({ support }) => support).reduce(least)) / rows.length;
    const uses = usesOf(usage, mentions);
    const needed = Math.max(
      LEAST_SAID * rows.length,
      LEAST_BOND * Math.min(...words.map((word) => word.uses)),
    );
    if (stems.length > 1 && (share < SLIVER || usesOf(usage, inUsualOrder(usage, mentions)) < needed))
      return [];
    const wording = bestWording(usage.corpus, mentions, length > SMALL_SAMPLE ? 3 : 2);
    if (!wording) return [];
    const worths = words.map(({ worth }) => worth);
    const worth = sum(worths) - WORD_COST * Math.max(...worths) * (stems.length - 1);
    const cohesion = uses / Math.max(...words.map((word) => word.uses));
    const saysMore = wording.hasEnding || words.filter(({ isTelling }) => isTelling).length > 1;
    const form = (saysMore ? PHRASE_BONUS : 1) * (0.5 + wholeShare(mentions)) ** 0.3;
    const score = worth * cohesion ** 0.17 * form * (1 - RIVALRY_COST * usage.rivalryOf(topic, stems));
    return [{ ...wording, stems, terms: words.map(({ term }) => term), share, score }];
  }
  return candidatesOf(usage, topic, new Set(vocabulary.keys()))
    .flatMap(partOf)
    .sort((a, b) => b.score - a.score || (a.text < b.text ? -1 : 1));
}

const least = (a: Float32Array, b: Float32Array) => a.map((value, at) => Math.min(value, b[at]));

/** How much of the sample has some mentions, in texts. */
function usesOf(usage: Usage, mentions: readonly Mention[]): number {
  const weights = new Map<number, number>();
  for (const { text } of mentions)
    weights.set(text, Math.min(1, (weights.get(text) ?? 0) + usage.mentionWeight(text)));
  return sum([...weights.values()]);
}

/** Words that meet by chance do so in either order. */
function inUsualOrder(usage: Usage, mentions: readonly Mention[]): Mention[] {
  const [stem] = commonest(mentions.map(({ first }) => usage.stemAt(first)));
  return mentions.filter(({ first }) => usage.stemAt(first) === stem);
}
