import { argmax, commonest, sum, topIndices } from "../../core/arrays.ts";
import { type Candidate, candidatesOf, type Mention } from "./candidates.ts";
import type { Usage } from "./usage.ts";
import { vocabularyOf, type Word } from "./vocabulary.ts";
import { bestWording, type Wording, wholeShare } from "./wording.ts";

/** A word or phrase that could be a topic's name, or one part of it. */
export interface Part extends Wording {
  readonly stems: readonly number[];
  readonly words: readonly Word[];
  /** The share of the topic's texts that speak of all its words. */
  readonly share: number;
  readonly score: number;
}

/** What a smaller share of a topic speaks of is not what the topic is about. */
const SLIVER = 0.16;
/** Related words may vouch for a phrase, but this share of the topic must say it. */
const LEAST_SAID = 0.05;
/** So must this share of those that use its rarest word. */
const LEAST_BOND = 0.2;
/** What a word must be worth, beside a phrase's best, to add to it. */
const WORD_COST = 0.08;
/** A phrase says how its words belong together, which a list does not. */
const PHRASE_BONUS = 1.8;
/** What is left of the score of a part without the topic's best word. */
const OFF_CENTRE = 0.75;
/** What is lost by fitting another topic just as well. */
const RIVALRY_COST = 0.3;
/** In texts of this many words, what only some of them say is a mere detail. Shorter ones say one thing in many ways. */
const DETAILED = 26;
/** In a sample of more words than this, two texts may share a wording by chance. */
const SMALL_SAMPLE = 110;
/** Finding a wording is slow, so only this many get one. */
const MOST_PARTS = 20;

/** What a topic could be called, best first. A phrase is worth its words, and more the more often they stand together. */
export function partsOf(usage: Usage, topic: number): Part[] {
  const { rows, length } = usage.samples[topic];
  const vocabulary = vocabularyOf(usage, topic);
  const all = [...vocabulary.values()];
  const best = all[argmax(all.map(({ worth }) => worth))];
  // Headlines on one subject share few words, and then the commonest must do as examples.
  const wordSliver = Math.min(SLIVER, Math.max(...all.map(({ support }) => sum(support))) / rows.length / 2);

  /** Words that only meet by chance do so seldom, and in either order. */
  function isSetPhrase(mentions: readonly Mention[], words: readonly Word[]): boolean {
    const [usual] = commonest(mentions.map(({ first }) => usage.stemAt(first)));
    const inOrder = mentions.filter(({ first }) => usage.stemAt(first) === usual);
    const rarest = Math.min(...words.map(({ uses }) => uses));
    return usesOf(usage, inOrder) >= Math.max(LEAST_SAID * rows.length, LEAST_BOND * rarest);
  }

  function weigh({ stems, mentions }: Candidate) {
    const words = stems.flatMap((stem) => vocabulary.get(stem) ?? []);
    const isPhrase = words.length > 1;
    if (mentions.length < 2 || (isPhrase && !isSetPhrase(mentions, words))) return [];
    const support = sum(words.map((word) => word.support).reduce(least));
    if (support < (isPhrase ? SLIVER : wordSliver) * rows.length) return [];

    const worths = words.map(({ worth }) => worth);
    const worth = sum(worths) - WORD_COST * Math.max(...worths) * (words.length - 1);
    const cohesion = (usesOf(usage, mentions) / Math.max(...words.map(({ uses }) => uses))) ** 0.17;
    const breadth =
      Math.min(1, support / sum(best.support)) ** Math.min(0.8, length / rows.length / DETAILED);
    const form = (0.5 + wholeShare(mentions)) ** 0.3 * (isPhrase ? cohesion * breadth : 1);
    const aim = (words.includes(best) ? 1 : OFF_CENTRE) * (1 - RIVALRY_COST * usage.rivalryOf(topic, stems));
    return [{ stems, words, mentions, share: support / rows.length, score: worth * form * aim }];
  }

  const weighed = candidatesOf(usage, topic, new Set(vocabulary.keys())).flatMap(weigh);
  const scores = weighed.map(({ score }) => score);
  return topIndices(scores, MOST_PARTS)
    .flatMap((at) => {
      const { mentions, ...part } = weighed[at];
      const wording = bestWording(usage.corpus, mentions, length > SMALL_SAMPLE ? 3 : 2);
      if (!wording) return [];
      const saysMore = wording.hasEnding || part.words.filter(({ isTelling }) => isTelling).length > 1;
      return [{ ...part, ...wording, score: part.score * (saysMore ? PHRASE_BONUS : 1) }];
    })
    .sort((a, b) => b.score - a.score || (a.text < b.text ? -1 : 1));
}

const least = (a: Float32Array, b: Float32Array) => a.map((value, at) => Math.min(value, b[at]));

/** How much of the sample has some mentions, in texts. Those of one text come together. */
function usesOf(usage: Usage, mentions: readonly Mention[]): number {
  let [uses, ofText] = [0, 0];
  for (const [at, { text }] of mentions.entries()) {
    if (text !== mentions[at - 1]?.text) ofText = 0;
    const weight = Math.min(1 - ofText, usage.mentionWeight(text));
    ofText += weight;
    uses += weight;
  }
  return uses;
}
