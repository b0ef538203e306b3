import { argmax, sum } from "../../core/arrays.ts";
import { keywords } from "../../keywords/keywords.ts";
import { summarizeTogether } from "../../summary/summarize.ts";
import type { TextOptions } from "../../text/analyzer.ts";
import { hasHan } from "../../text/characters.ts";
import { fullTexts, type Parts } from "../../text/document.ts";
import { sentences } from "../../text/sentences.ts";
import type { NewsEvent } from "../result.ts";

type Wording = Pick<NewsEvent, "label" | "keywords" | "summary">;

export interface WordingTask {
  /** Some articles of each event. */
  readonly samples: readonly (readonly Parts[])[];
  /** One headline can name an event, but not a whole story. */
  readonly byHeadline: boolean;
  readonly options: TextOptions;
}

const KEYWORDS = 8;
const LABEL_WORDS = 3;
/** In Latin letters; a Chinese character counts as two. */
const LONGEST_HEADLINE = 120;

export const WORDING = { module: import.meta.url, run: wordEvents };

/** A summary's sentences name their documents by their places in the sample. */
export async function wordEvents({ samples, byHeadline, options }: WordingTask): Promise<Wording[]> {
  const wordings: Wording[] = [];
  for (const sample of samples) {
    const found = sharedKeywords(sample, options);
    const words = found.map(({ text }) => text);
    const summary = await summarizeTogether(sample, { ...options, sentences: sample.length > 1 ? 3 : 2 });
    const headline = byHeadline || sample.length === 1 ? bestHeadline(sample, found) : undefined;
    const listed = words.slice(0, LABEL_WORDS).join(words.some(hasHan) ? "、" : ", ");
    wordings.push({
      label: headline || listed || [...(sample[0].title || sample[0].text).trim()].slice(0, 40).join(""),
      keywords: words,
      summary: summary.map(({ text, document }) => ({ text, document })),
    });
  }
  return wordings;
}

/** Keywords by their summed scores and how many of the articles hold them. None is part of another. */
function sharedKeywords(sample: readonly Parts[], options: TextOptions) {
  const totals = new Map<string, { key: string; text: string; score: number }>();
  for (const parts of sample) {
    for (const { text, score } of keywords(parts, options)) {
      const key = text.toLowerCase();
      const total = totals.get(key) ?? { key, text, score: 0 };
      totals.set(key, { ...total, score: total.score + score });
    }
  }
  const texts = fullTexts(sample).map((text) => text.toLowerCase());
  for (const total of totals.values()) total.score *= texts.filter((text) => text.includes(total.key)).length;
  const chosen: { key: string; text: string; score: number }[] = [];
  for (const next of [...totals.values()].sort((a, b) => b.score - a.score)) {
    if (
      chosen.length < KEYWORDS &&
      !chosen.some(({ key }) => key.includes(next.key) || next.key.includes(key))
    )
      chosen.push(next);
  }
  return chosen;
}

/** The title or short first sentence that says the most of the keywords in the fewest words. */
function bestHeadline(sample: readonly Parts[], found: readonly { key: string; score: number }[]) {
  const widthOf = (text: string) => text.length + (text.match(/\p{sc=Han}/gu)?.length ?? 0);
  const headlines = sample
    .map(({ title, text }) => title.trim() || (sentences(text.slice(0, 4 * LONGEST_HEADLINE))[0]?.text ?? ""))
    .map((headline) => headline.replace(/\s+/g, " "))
    .filter((headline) => widthOf(headline) <= LONGEST_HEADLINE);
  const merits = headlines.map((headline) => {
    const held = found.filter(({ key }) => headline.toLowerCase().includes(key));
    return sum(held.map(({ score }) => score)) / (LONGEST_HEADLINE + widthOf(headline));
  });
  const best = argmax(merits);
  return merits[best] > 0 || sample.some(({ title }) => title) ? headlines[best] : undefined;
}
