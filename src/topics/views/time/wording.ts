import { hasHan } from "../../../text/characters.ts";
import type { Analysis } from "../../analysis.ts";
import { corpusOf } from "../../derived.ts";
import { asWritten, isUnit, type Occurrence, type Phrase } from "../../name/phrases.ts";
import { stagesOf } from "../../stages.ts";
import type { Postings } from "./postings.ts";

/** Enough occurrences of a word to tell its usual spelling and company. */
const SAMPLE_SIZE = 12;

/**
 * Words one topic's terms for the slices that they are listed in. Spellings, phrases and units are judged on the
 * whole topic, since a slice may have a single occurrence. A term that is not worth showing gives `undefined`.
 */
export function wordingOf(analysis: Analysis, postings: Postings, places: ArrayLike<number>) {
  const corpus = corpusOf(analysis);
  const study = (term: number): ((slice: number) => Phrase) | undefined => {
    const word = corpus.terms[term];
    if (word.length === 1 && hasHan(word) && !analysis.model.textOptions.dictionary?.includes(word))
      return undefined;
    const occurrences = postings.occurrences(term);
    const stride = Math.ceil(occurrences.length / SAMPLE_SIZE);
    const sample = occurrences.filter((_, at) => at % stride === 0);
    if (isUnit(corpus, sample)) return undefined;
    const phrase = stagesOf(analysis.settings).toPhrase(corpus, sample);
    if (phrase.terms.length === 1) return () => phrase;

    // "Cold War" must not stand for the wars of 1812.
    const lead = phrase.terms.indexOf(term);
    const isInPhrase = ({ first }: Occurrence) =>
      phrase.terms.every((part, at) => corpus.tokens[first - lead + at] === part);
    const slices = new Set(occurrences.filter(isInPhrase).map(({ text }) => places[text]));
    return (slice) =>
      slices.has(slice)
        ? phrase
        : asWritten(
            corpus,
            occurrences.filter(({ text }) => places[text] === slice),
          );
  };

  const studied = new Map<number, ReturnType<typeof study>>();
  return (term: number, slice: number): Phrase | undefined => {
    if (!studied.has(term)) studied.set(term, study(term));
    return studied.get(term)?.(slice);
  };
}
