import { z } from "zod";
import { checkTexts, parseOptions, textOptions } from "../core/options.ts";
import { STOP } from "./analyzer.ts";
import type { TextOptions } from "./options.ts";
import type { Span } from "./span.ts";
import { Lexicon } from "./words/lexicon.ts";

export interface Token extends Span {
  /** The stem that the word shares with its other spellings. */
  readonly term: string;
  readonly stop: boolean;
}

const tokenizeOptions = z.strictObject(textOptions);

/** The words and numbers of a text, in order and apart. Punctuation, URLs and what is set aside give no tokens. */
export function tokenize(text: string, options: TextOptions = {}): Token[] {
  checkTexts([text]);
  const { analyzer } = Lexicon.for(parseOptions(tokenizeOptions, options));
  const { spellings, terms, kinds, starts, ends } = analyzer.analyzeAlone(text);
  for (let at = 1; at < terms.length; at++)
    if (starts[at] < ends[at - 1]) starts[at] = ends[at] - analyzer.spellings[spellings[at]].length;
  return Array.from(terms, (term, at) => ({
    text: text.slice(starts[at], ends[at]),
    start: starts[at],
    end: ends[at],
    term: analyzer.terms[term],
    stop: kinds[at] === STOP,
  }));
}
