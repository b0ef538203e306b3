import type { Parts } from "../../text/document.ts";
import type { TextOptions } from "../../text/options.ts";
import type { Lexicon } from "../../text/words/lexicon.ts";
import { type Article, readArticle, titleOf } from "./article.ts";
import { lexiconFor } from "./words.ts";

/** The shelf is emptied past this many terms, which are most of its memory, so that an endless stream takes no more. */
const MOST_TERMS = 800_000;

let shelf: { lexicon?: Lexicon; articles: Map<string, Article>; terms: number } | undefined;

/** Reads an article, unless this thread did lately: most articles are in many pairs. */
export function articleOf(parts: Parts, options: TextOptions): Article {
  const lexicon = lexiconFor(options);
  if (shelf?.lexicon !== lexicon || shelf.terms > MOST_TERMS)
    shelf = { lexicon, articles: new Map(), terms: 0 };
  let article = shelf.articles.get(parts.text);
  if (!article || titleOf(article) !== parts.title) {
    article = readArticle(parts, options);
    shelf.articles.set(parts.text, article);
    shelf.terms += article.terms.keys.length + article.text.length / 50 + 5;
  }
  return article;
}
