import { keywordsIn } from "../../keywords/keywords.ts";
import { readPassage } from "../../keywords/passage.ts";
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

const PHRASES = { method: "phrases", top: 10 } as const;

export const READING = { module: import.meta.url, run: readReports };

export function readReports({ parts, options }: { parts: Parts[]; options: TextOptions }): Report[] {
  return parts.map((each) => {
    const passage = readPassage(each, options);
    const phrases = keywordsIn(passage, PHRASES).map(({ text, score }) => ({ text, score }));
    return { article: articleIn(passage), phrases: phrases.filter(({ text }) => !tellsWhen(text)) };
  });
}
