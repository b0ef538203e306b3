import { argmax, sum } from "../../core/arrays.ts";
import { listOf, widthOf } from "../../text/characters.ts";
import { type Article, titleOf } from "../concepts/article.ts";
import type { NewsEvent } from "../result.ts";
import { plainHeadline } from "./former-headline.ts";
import type { Phrase, Report } from "./reports.ts";

interface Found extends Phrase {
  readonly lowerCase: string;
}

const KEYWORDS = 8;
const LABEL_WORDS = 3;
/** In Latin letters; a Chinese character counts as two. */
const LONGEST_HEADLINE = 120;

/** One headline can name an event, but not a whole story, which goes by its keywords. */
export function wordingOf(
  reports: readonly Report[],
  byHeadline: boolean,
): Pick<NewsEvent, "label" | "keywords"> {
  const articles = reports.map(({ article }) => article);
  const found = sharedKeywords(reports);
  const keywords = found.map(({ text }) => text);
  const headline = byHeadline || articles.length === 1 ? bestHeadline(articles, found) : undefined;
  const listed = listOf(keywords.slice(0, LABEL_WORDS));
  const [first] = articles;
  return {
    label: headline || listed || [...(titleOf(first) || first.text).trim()].slice(0, 40).join(""),
    keywords,
  };
}

/** Phrases by their summed scores and how many of the articles hold them. None is part of another. */
function sharedKeywords(reports: readonly Report[]): Found[] {
  const totals = new Map<string, Phrase>();
  for (const { phrases } of reports) {
    for (const { text, score } of phrases) {
      const total = totals.get(text.toLowerCase()) ?? { text, score: 0 };
      totals.set(text.toLowerCase(), { text: total.text, score: total.score + score });
    }
  }
  const texts = reports.map(({ article }) => article.text.toLowerCase());
  const found = Array.from(totals, ([lowerCase, { text, score }]) => {
    const holders = texts.filter((each) => each.includes(lowerCase)).length;
    return { text, lowerCase, score: score * holders };
  });
  const chosen: Found[] = [];
  for (const next of found.sort((a, b) => b.score - a.score)) {
    const overlaps = ({ lowerCase }: Found) =>
      lowerCase.includes(next.lowerCase) || next.lowerCase.includes(lowerCase);
    if (chosen.length < KEYWORDS && !chosen.some(overlaps)) chosen.push(next);
  }
  return chosen;
}

/** The title or short first sentence that says the most of the keywords in the fewest words. */
function bestHeadline(articles: readonly Article[], found: readonly Found[]): string | undefined {
  const headlines = articles.map(headlineOf).filter((headline) => widthOf(headline) <= LONGEST_HEADLINE);
  const merits = headlines.map((headline) => {
    const held = found.filter(({ lowerCase }) => headline.toLowerCase().includes(lowerCase));
    return sum(held.map(({ score }) => score)) / (LONGEST_HEADLINE + widthOf(headline));
  });
  const best = argmax(merits);
  return merits[best] > 0 || articles.some(titleOf) ? headlines[best] : undefined;
}

function headlineOf(article: Article): string {
  const [first] = article.sentences;
  const headline = titleOf(article).trim() || article.text.slice(first?.start, first?.end);
  return plainHeadline(headline).replace(/\s+/g, " ").trim();
}
