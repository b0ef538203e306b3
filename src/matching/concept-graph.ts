import { InputError } from "../core/errors.ts";
import { parseOptions } from "../core/options.ts";
import { type Document, partsOf } from "../text/document.ts";
import { readArticle } from "./articles/article.ts";
import { interactionGraph, keywordLinks } from "./concepts/graph.ts";
import { poolOf } from "./concepts/pool.ts";
import { conceptsOf } from "./evidence.ts";
import { type ConceptOptions, conceptOptions } from "./options.ts";
import type { Concept, Link } from "./result.ts";

export interface ConceptGraph {
  /** The named entities and TextRank keywords. */
  readonly keywords: { text: string; isName: boolean }[];
  /** How many sentences each two keywords share. */
  readonly keywordLinks: Link[];
  readonly concepts: Concept[];
  /** The TF-IDF cosines of the concepts' sentences. */
  readonly links: Link[];
}

/** The concept interaction graph of one article, or the merged graph of two. */
export function conceptGraph(
  documents: Document | readonly [Document, Document],
  options: ConceptOptions = {},
): ConceptGraph {
  const settings = parseOptions(conceptOptions, options);
  const all = [documents].flat();
  if (all.length < 1 || all.length > 2) throw new InputError("match.graphOfMany", { count: all.length });
  const pool = poolOf(all.map((document, index) => readArticle(partsOf(document, index), settings)));
  return {
    keywords: pool.keywords.map(({ text, isName }) => ({ text, isName })),
    keywordLinks: keywordLinks(pool),
    ...conceptsOf(interactionGraph(pool, settings), [0, 1]),
  };
}
