import { withGlue } from "../../keywords/glue.ts";
import { keywordAt } from "../../keywords/keyword.ts";
import { type Passage, readPassage } from "../../keywords/passage.ts";
import { rankPhrases } from "../../keywords/phrases.ts";
import type { TextOptions } from "../../text/analyzer.ts";
import type { Parts } from "../../text/document.ts";
import { type Article, articleIn } from "../concepts/article.ts";
import { tellsWhen } from "../concepts/dates.ts";

export interface Phrase {
  readonly text: string;
  readonly score: number;
}

/** All that is needed of an article to group it and to describe its event, from one reading. */
export interface Report {
  readonly article: Article;
  readonly phrases: readonly Phrase[];
}

const PHRASES = 10;

export const READING = { module: import.meta.url, run: readReports };

export function readReports({ parts, options }: { parts: Parts[]; options: TextOptions }): Report[] {
  return parts.map((each) => {
    const passage = readPassage(each, options);
    const phrases = phrasesIn(passage).map(({ text, score }) => ({ text, score }));
    return { article: articleIn(passage), phrases: phrases.filter(({ text }) => !tellsWhen(text)) };
  });
}

function phrasesIn(read: Passage) {
  const passage = withGlue(read);
  const { words } = passage;
  const rarities = words.map(({ entry }) => entry?.rarity ?? 0);
  return rankPhrases(passage, rarities, PHRASES).map(({ candidate: { positions, length }, score }) =>
    keywordAt(
      passage,
      positions.map((first) => [words[first].start, words[first + length - 1].end]),
      score,
    ),
  );
}
