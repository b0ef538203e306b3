import { Numbering } from "../../core/numbering.ts";
import { keySentences } from "../../summary/key-sentences.ts";
import { Pool } from "../../summary/pool.ts";
import type { Article } from "../concepts/article.ts";
import { FORMER_HEADLINE } from "./former-headline.ts";

/** News tells what happened in its opening. So many sentences are read of one article, and of all together. */
const OPENING = { each: 8, all: 36 };
/** Headlines, datelines, bylines and menus seldom end as sentences do. */
const ENDS_IN_STOP = /[.!?。！？]["'”’」』]*$/;

/** The key sentences of some articles' openings, each with the index of its article. */
export async function summaryOf(articles: readonly Article[]): Promise<{ text: string; document: number }[]> {
  const count = Math.min(OPENING.each, OPENING.all / articles.length);
  const vocabulary = new Numbering();
  const pool = new Pool();
  const openings = articles.map((article) => {
    const [terms, starts]: number[][] = [[], []];
    let [written, unwrapped] = ["", ""];
    for (const { start, end, from, to } of proseOf(article, count)) {
      for (let at = from; at < to; at++) {
        terms.push(vocabulary.idOf(article.terms.keys[article.tokens[at]]));
        starts.push(written.length);
      }
      const sentence = article.text.slice(start, end);
      written += `${sentence}\n\n`;
      // Away from the lines around it, a wrapped line would seem to end its sentence.
      unwrapped += `${sentence.replace(/[\r\n]/g, " ")}\n\n`;
    }
    pool.add({ text: unwrapped, terms: new Int32Array(terms), starts: new Int32Array(starts) });
    return written;
  });
  const summary = await keySentences(pool, [], { sentences: articles.length > 1 ? 3 : 2 });
  return summary.map(({ start, end, document }) => ({
    text: openings[document].slice(start, end),
    document,
  }));
}

/** An article's first sentences of prose; failing those, any of its text, and failing those, its title. */
function proseOf({ text, bodyStart, sentences }: Article, count: number): Article["sentences"] {
  const body = sentences.filter(({ start }) => start >= bodyStart);
  const prose = body.filter(({ start, end }) => {
    const sentence = text.slice(start, end);
    return ENDS_IN_STOP.test(sentence) && !FORMER_HEADLINE.test(sentence);
  });
  return (prose.length > 0 ? prose : body.length > 0 ? body : sentences).slice(0, count);
}
