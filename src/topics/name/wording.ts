import { commonest } from "../../core/arrays.ts";
import { sampleOf } from "../../core/random.ts";
import { widthOf } from "../../text/characters.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { lookUp } from "../../text/words/entry.ts";
import { spellingOf } from "../../text/words/terms.ts";
import type { Mention } from "./candidates.ts";
import { ENDING, OPENING, QUANTITY } from "./function-words.ts";

/** In columns. */
const WIDEST = 36;
const MOST_READ = 90;
/** An ending belongs to a phrase that has it this often. */
const USUAL_ENDING = 0.3;

export interface Wording {
  readonly text: string;
  /** Whether a stop word finishes it. */
  readonly hasEnding: boolean;
}

interface Written extends Pick<Mention, "text" | "isWhole"> {
  readonly phrase: string;
  readonly ending: string;
  /** The word of the ending that matters: 好 for 很好. */
  readonly endingWord?: string;
  readonly startsSentence: boolean;
}

/** The best way to write a candidate, if enough texts write it in just that way. Common and short is best. */
export function bestWording(
  corpus: Corpus,
  mentions: readonly Mention[],
  leastTexts: number,
): Wording | undefined {
  const all = sampleOf(mentions.length, MOST_READ, 0).map((at) => asWritten(corpus, mentions[at]));
  const [ending, uses] = commonest(all.flatMap(({ endingWord }) => endingWord ?? []));
  const hasEnding = uses >= Math.max(leastTexts, USUAL_ENDING * all.length);
  const variants = new Map<string, Written[]>();
  for (const one of all) {
    if (hasEnding && one.endingWord !== ending) continue;
    const variant = hasEnding ? { ...one, phrase: one.phrase + one.ending } : one;
    const key = variant.phrase.toLowerCase();
    if (!variants.get(key)?.push(variant)) variants.set(key, [variant]);
  }

  let [best, bestScore] = [all, 0];
  for (const [key, same] of variants) {
    const texts = new Set(same.map(({ text }) => text)).size;
    if (texts < leastTexts || key.length === 1 || widthOf(key) > WIDEST) continue;
    const score = (texts * (0.3 + wholeShare(same))) / Math.sqrt(key.length);
    if (score > bestScore) [best, bestScore] = [same, score];
  }
  return bestScore > 0 ? { text: inUsualCase(best), hasEnding } : undefined;
}

export const wholeShare = (mentions: readonly Pick<Mention, "isWhole">[]) =>
  mentions.filter(({ isWhole }) => isWhole).length / mentions.length;

function asWritten({ texts, starts, ends }: Corpus, mention: Mention): Written {
  const [text, start, end] = [texts[mention.text], starts[mention.first], ends[mention.last]];
  const before = text.slice(Math.max(0, start - 8), start);
  // A Chinese word of several characters does without its 很 or 太.
  const takesOpening = text[start] < "\u3400" || ends[mention.first] === start + 1;
  const opening = (takesOpening ? OPENING : QUANTITY).exec(before)?.[0] ?? "";
  const [ending = "", english, chinese] = ENDING.exec(text.slice(end, end + 9)) ?? [];
  return {
    text: mention.text,
    isWhole: mention.isWhole,
    phrase: opening + spellingOf(text.slice(start, end)),
    ending,
    endingWord: (english ?? chinese)?.toLowerCase(),
    startsSentence: /(?:^|[.!?\n"“])\s*$/.test(before.slice(0, before.length - opening.length)),
  };
}

/** A capital that only starts sentences is no part of the word. */
function inUsualCase(same: readonly Written[]): string {
  const inner = same.filter(({ startsSentence }) => !startsSentence);
  const [text = ""] = commonest((inner.length > 0 ? inner : same).map(({ phrase }) => phrase));
  const keepsCase =
    inner.length > 0 || /.\p{Lu}/u.test(text) || lookUp(text.split(" ")[0]).wordClass === "name";
  return keepsCase ? text : text.toLowerCase();
}
