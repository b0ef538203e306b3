import type { BatchOptions } from "../../compute/stream.ts";
import { collect, mapDocuments } from "../../text/corpus/batches.ts";
import type { Parts } from "../../text/document.ts";
import type { TextOptions } from "../../text/options.ts";
import { type Article, readArticle } from "../articles/article.ts";

/** An article for each document, in order. Copies share one, which is read once. */
export async function readAll(
  documents: readonly (Parts & { id: string | number })[],
  { stopWords, dictionary }: TextOptions,
  run: BatchOptions,
): Promise<Article[]> {
  const distinct: (typeof documents)[number][] = [];
  const placeOf = new Map<string, number>();
  const places = documents.map((document) => {
    const { title, text } = document;
    if (distinct[placeOf.get(text) ?? -1]?.title !== title) placeOf.set(text, distinct.push(document) - 1);
    return placeOf.get(text) as number;
  });
  const kernel = { module: import.meta.url, run: readArticles };
  const taskFor = (parts: Parts[]) => ({ parts, options: { stopWords, dictionary } });
  const read = await collect(mapDocuments(distinct, kernel, taskFor, run));
  return places.map((place) => read[place][1]);
}

export function readArticles({ parts, options }: { parts: Parts[]; options: TextOptions }): Article[] {
  return parts.map((each) => readArticle(each, options));
}
