/** A saved model holds no word that only one document has, and a namer may copy one from what it was shown. */

import { analyzeHere, type Corpus } from "../../../text/corpus/corpus.ts";
import type { TextOptions } from "../../../text/options.ts";
import type { ModelTopic } from "../../model.ts";
import type { TopicToName } from "./options.ts";

const LONG_NUMBER = /\d{4,}/g;

/** Gives the words of a reply that it has from a single document. */
export type QuoteFinder = (reply: string, shown: TopicToName) => string[];

export function quoteFinder(corpus: Corpus, options: TextOptions): QuoteFinder {
  const rare = termsOfOneText(corpus);
  return (reply, { words, passages }) => {
    const shown = new Set(analyzeHere([...words, ...passages], options).terms);
    const { terms, tokens, starts, ends } = analyzeHere([reply], options);
    const copied = [...tokens].flatMap((token, at) =>
      rare.has(terms[token]) && shown.has(terms[token]) ? reply.slice(starts[at], ends[at]) : [],
    );
    const numbers = [...(reply.match(LONG_NUMBER) ?? [])].filter(
      (number) => passages.filter((passage) => passage.includes(number)).length === 1,
    );
    return [...copied, ...numbers];
  };
}

function termsOfOneText({ texts, terms, offsets, tokens }: Corpus): Set<string> {
  const [first, isShared] = [new Int32Array(terms.length).fill(-1), new Uint8Array(terms.length)];
  for (let row = 0; row < texts.length; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const term = tokens[at];
      if (first[term] < 0) first[term] = row;
      else if (!isShared[term] && texts[first[term]] !== texts[row]) isShared[term] = 1;
    }
  }
  return new Set(terms.filter((_, term) => !isShared[term]));
}

export function withoutQuote(topic: ModelTopic): ModelTopic {
  const { description: _, quotesDocument, ...rest } = topic;
  return quotesDocument ? rest : topic;
}
