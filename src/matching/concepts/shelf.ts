import type { TextOptions } from "../../text/analyzer.ts";
import type { Parts } from "../../text/document.ts";
import { Lexicon } from "../../text/lexicon.ts";
import { type Article, readArticle } from "./article.ts";

/** The shelf is emptied past this many characters, so that an endless stream takes flat memory. */
const MOST_CHARACTERS = 4_000_000;

let shelf: { lexicon?: Lexicon; articles: Map<string, Article>; characters: number } | undefined;

const titleOf = ({ text, bodyStart }: Article) => text.slice(0, Math.max(0, bodyStart - 2));

/** Reads an article, unless this thread did lately: most articles are in many pairs. */
export function articleOf(parts: Parts, options: TextOptions): Article {
  const lexicon = Lexicon.for(options);
  if (shelf?.lexicon !== lexicon || shelf.characters > MOST_CHARACTERS)
    shelf = { lexicon, articles: new Map(), characters: 0 };
  let article = shelf.articles.get(parts.text);
  if (!article || titleOf(article) !== parts.title) {
    article = readArticle(parts, options);
    shelf.articles.set(parts.text, article);
    shelf.characters += article.text.length + 100;
  }
  return article;
}
