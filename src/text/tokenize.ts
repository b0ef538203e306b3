import { z } from "zod";
import { checkTexts, parseOptions, textOptions } from "../core/options.ts";
import { Analyzer, STOP, type TextOptions } from "./analyzer.ts";

export interface Token {
  /** Exactly `original.slice(start, end)`. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** The stem that the word shares with its other spellings. */
  readonly term: string;
  readonly stop: boolean;
}

const tokenizeOptions = z.strictObject(textOptions);

/** The words and numbers of a text, in any mix of languages. Punctuation, markup and URLs give no tokens. */
export function tokenize(text: string, options: TextOptions = {}): Token[] {
  checkTexts([text]);
  const analyzer = new Analyzer(parseOptions(tokenizeOptions, options));
  const { terms, kinds, starts, ends } = analyzer.analyze(text);
  return Array.from(terms, (term, at) => ({
    text: text.slice(starts[at], ends[at]),
    start: starts[at],
    end: ends[at],
    term: analyzer.terms[term],
    stop: kinds[at] === STOP,
  }));
}
