import { widthOf } from "../../text/characters.ts";
import { sentences } from "../../text/sentences/sentences.ts";
import { type Article, titleOf } from "../articles/article.ts";
import { FORMER_HEADLINE, plainHeadline } from "./former-headline.ts";

export interface Line {
  readonly text: string;
  /** Of its distinct terms. */
  readonly keys: readonly number[];
}

/** How an article begins, which is where news tells what happened. */
export interface Opening {
  /** Its title, or else its first sentence if that is short. */
  readonly headline?: Line;
  /** Its first sentences of prose; failing those, of any kind. */
  readonly lines: readonly Line[];
}

/** In tokens. */
const OPENING = 70;
/** In Latin letters; a Chinese character counts as two. */
export const LONGEST_HEADLINE = 120;
/** Headlines, datelines, bylines and menus seldom end as sentences do. */
const ENDS_IN_STOP = /[.!?。！？]["'”’」』]*$/;

export function openingOf(article: Article): Opening {
  const { text, bodyStart, tokens, starts, terms } = article;
  let next = 0;
  function lineOf(written: string, end: number): Line {
    const keys: number[] = [];
    for (; next < tokens.length && starts[next] < end; next++)
      if (!keys.includes(terms.keys[tokens[next]])) keys.push(terms.keys[tokens[next]]);
    return { text: written, keys };
  }
  const title = lineOf(titleOf(article), bodyStart);
  const cut = starts[next + OPENING] ?? text.length;
  const spans = sentences(text.slice(bodyStart, cut));
  // The last is cut short, unless the text ends there.
  if (cut < text.length && spans.length > 1) spans.pop();
  const body = spans.map((span) => lineOf(span.text, bodyStart + span.end));

  const first = title.text.trim() ? title : (body.find(({ keys }) => keys.length > 1) ?? body[0]);
  const plain = first && plainHeadline(first.text).replace(/\s+/g, " ").trim();
  const headline =
    plain && widthOf(plain) <= LONGEST_HEADLINE ? { text: plain, keys: first.keys } : undefined;
  const prose = body.filter(
    (line) => line.keys.length > 1 && ENDS_IN_STOP.test(line.text) && !FORMER_HEADLINE.test(line.text),
  );
  const others = prose.filter((line) => !headline || line !== first);
  return { headline, lines: [others, prose, body].find(({ length }) => length > 0) ?? [title] };
}
