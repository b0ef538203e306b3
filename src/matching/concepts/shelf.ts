import type { TextOptions } from "../../text/analyzer.ts";
import type { Parts } from "../../text/document.ts";
import { Lexicon } from "../../text/lexicon.ts";
import { type Article, readArticle } from "./article.ts";

/** The shelf is emptied past this many characters, so that an endless stream takes flat memory. */
const MOST_CHARACTERS = 4_000_000;

let shelf: { lexicon?: Lexicon; articles: Map<string, Article>; characters: number } | undefined;

/** Reads an article, unless this thread did lately: most articles are in many pairs. */
export function articleOf(parts: Parts, options: TextOptions): Article {
  const lexicon = Lexicon.for(options);
  if (shelf?.lexicon !== lexicon || shelf.characters > MOST_CHARACTERS)
    shelf = { lexicon, articles: new Map(), characters: 0 };
  const key = `${parts.title.length} ${parts.title}${parts.text}`;
  let article = shelf.articles.get(key);
  if (!article) {
    article = readArticle(parts, options);
    shelf.articles.set(key, article);
    shelf.characters += key.length + 100;
  }
  return article;
}
