import { sum, topIndices } from "../../core/arrays.ts";
import { addScaled, dot, normalizeRows, rowOf } from "../../core/matrix.ts";
import { termVectors } from "../../encoders/built-in/term-vectors.ts";
import { toneOf } from "../../summary/tone.ts";
import { lookUp } from "../../text/words/entry.ts";
import { coreOf, isNegated } from "../../text/words/terms.ts";
import type { WordClass } from "../../text/words/word-class.ts";
import type { Usage } from "./usage.ts";

/** One of the words that a topic's name can be made of. */
export interface Word {
  /** Without its negation. */
  readonly term: string;
  /** From 0 to 1, how far each text of the sample speaks of it, in this word or a related one. */
  readonly support: Float32Array;
  /** How much of the sample has the word itself, in texts. */
  readonly uses: number;
  readonly worth: number;
  /** Whether the topic has it clearly more than the other texts do. */
  readonly isTelling: boolean;
}

/** This many of a topic's best words can be in its name, and this many can vouch for those. */
const NAMING = 20;
const VOUCHING = 60;
/** The cosines at which one word starts to speak of another, and does so fully. */
const RELATED = { from: 0.25, to: 0.75 };
const TELLING_LIFT = 1.5;
/** Words at least this rare in general are specific enough, while "need" and 东西 say little. */
const SPECIFIC = 7;

const CLASS_WEIGHTS: Readonly<Record<WordClass, number>> = {
  noun: 1,
  name: 1,
  nounOrVerb: 1,
  participle: 0.9,
  verb: 0.8,
  gerund: 0.8,
  adjective: 0.8,
  other: 0.4,
  adverb: 0.3,
};

/**
 * A topic's best words, by stem. A word is worth more the more of the topic speaks of it, and the less the other topics do.
 * Related words vouch for each other, so that "novel" and "poet" lift "literature" above a word that is merely common.
 */
export function vocabularyOf(usage: Usage, topic: number): Map<number, Word> {
  const { rows, shares } = usage.samples[topic];
  const contrastOf = (stem: number) => Math.log(1 + usage.liftOf(topic, stem)) ** 1.75;
  const all = [...shares];
  const stems = topIndices(
    all.map(([stem, share]) => share * contrastOf(stem)),
    VOUCHING,
  ).map((at) => all[at][0]);
  const { terms, supports } = usage.supportsOf(topic, stems);
  const relatedness = relatednessOf(terms);
  return new Map(
    stems.slice(0, NAMING).map((stem, at) => {
      const total = new Float32Array(rows.length);
      for (const [other, own] of supports.entries()) {
        const weight = other === at ? 1 : relatedness(at, other);
        if (weight > 0) addScaled(total, own, weight);
      }
      const support = total.map((value) => Math.min(1, value));
      const uses = sum(supports[at]);
      const term = (isNegated(terms[at]) && coreOf(terms[at])) || terms[at];
      const specificity = isNegated(terms[at]) ? 1 : specificityOf(term);
      return [
        stem,
        {
          term,
          support,
          uses,
          isTelling: usage.liftOf(topic, stem) > TELLING_LIFT,
          worth: Math.sqrt(uses * sum(support)) * contrastOf(stem) * specificity,
        },
      ];
    }),
  );
}

/** From 0 to 1, how far one of some terms speaks of another. Opposites have like vectors, but do not. */
function relatednessOf(terms: readonly string[]): (a: number, b: number) => number {
  const vectors = normalizeRows(termVectors(terms).vectors);
  const [tones, denials] = [terms.map(toneOf), terms.map(isNegated)];
  return (a, b) => {
    if (tones[a] * tones[b] < 0 || denials[a] !== denials[b]) return 0;
    return Math.min(
      1,
      (dot(rowOf(vectors, a), rowOf(vectors, b)) - RELATED.from) / (RELATED.to - RELATED.from),
    );
  };
}

function specificityOf(term: string): number {
  const { rarity, wordClass } = lookUp(term);
  return Math.min(1, rarity / SPECIFIC) * CLASS_WEIGHTS[wordClass];
}
