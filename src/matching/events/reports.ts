import type { BatchOptions } from "../../compute/stream.ts";
import { keywordsIn } from "../../keywords/keywords.ts";
import { readPassage } from "../../keywords/passage.ts";
import type { TextOptions } from "../../text/analyzer.ts";
import { collect, mapDocuments } from "../../text/corpus/batches.ts";
import { type Document, idOf, type Parts, partsOf } from "../../text/document.ts";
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

/** A report for each document, in order. Copies share one, which is read once. */
export async function reportsOf(
  documents: readonly Document[],
  { stopWords, dictionary }: TextOptions,
  run: BatchOptions,
): Promise<Report[]> {
  const distinct: (Parts & { id: string | number })[] = [];
  const placeOf = new Map<string, number>();
  const places = documents.map((document, row) => {
    const { title, text } = partsOf(document);
    if (distinct[placeOf.get(text) ?? -1]?.title !== title)
      placeOf.set(text, distinct.push({ title, text, id: idOf(document, row) }) - 1);
    return placeOf.get(text) as number;
  });
  const kernel = { module: import.meta.url, run: readReports };
  const taskFor = (parts: Parts[]) => ({ parts, options: { stopWords, dictionary } });
  const read = await collect(mapDocuments(distinct, kernel, taskFor, run));
  return places.map((place) => read[place][1]);
}

export function readReports({ parts, options }: { parts: Parts[]; options: TextOptions }): Report[] {
  return parts.map((each) => {
    const passage = readPassage(each, options);
    const phrases = keywordsIn(passage, PHRASES).map(({ text, score }) => ({ text, score }));
    return { article: articleIn(passage), phrases: phrases.filter(({ text }) => !tellsWhen(text)) };
  });
}
