import { sum, topIndices } from "../../core/arrays.ts";
import { addScaled, dot, normalize, normalizeRows, rowOf } from "../../core/matrix.ts";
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
  /** Of length 1, or 0 if the word is unknown. */
  readonly vector: Float32Array;
  /** From 0 to 1, how far each text of the sample speaks of it, in this word or a related one. */
  readonly support: Float32Array;
  /** How much of the sample has the word itself, in texts. */
  readonly uses: number;
  readonly worth: number;
  /** Whether the topic has it clearly more than the other texts do. */
  readonly isTelling: boolean;
}

/** This many of a topic's best words can be in its name, and this many can vouch for those. */
const NAMING = 16;
const VOUCHING = 60;
/** The cosines at which one word starts to speak of another, and does so fully. */
const RELATED = { from: 0.25, to: 0.75 };
const TELLING_LIFT = 1.5;
/** Praise is left out where complaints are this many times as common, and the reverse. */
const OUTVOTED = 1.2;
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
 * Lying near the centre of all the topic's words helps too.
 */
export function vocabularyOf(usage: Usage, topic: number): Map<number, Word> {
  const { shares } = usage.samples[topic];
  const contrastOf = (stem: number) => Math.log(1 + usage.liftOf(topic, stem)) ** 1.75;
  const all = [...shares];
  const stems = topIndices(
    all.map(([stem, share]) => share * contrastOf(stem)),
    VOUCHING,
  ).map((at) => all[at][0]);
  const { terms, supports } = usage.supportsOf(topic, stems);
  const vectors = normalizeRows(termVectors(terms).vectors);
  const [tones, uses] = [terms.map(toneOf), supports.map(sum)];
  const usesWithTone = (tone: number) => sum(uses.filter((_, at) => tones[at] * tone > 0));

  function supportOf(word: number): Float32Array {
    const total = supports[word].slice();
    for (const [other, support] of supports.entries()) {
      // Opposites have like vectors too.
      if (
        other === word ||
        tones[word] * tones[other] < 0 ||
        isNegated(terms[word]) !== isNegated(terms[other])
      )
        continue;
      const cosine = dot(rowOf(vectors, word), rowOf(vectors, other));
      if (cosine > RELATED.from)
        addScaled(total, support, Math.min(1, (cosine - RELATED.from) / (RELATED.to - RELATED.from)));
    }
    return total.map((value) => Math.min(1, value));
  }

  const centre = new Float32Array(vectors.cols);
  for (const [at, stem] of stems.entries())
    addScaled(centre, rowOf(vectors, at), Math.sqrt(uses[at] * contrastOf(stem)));
  normalize(centre);

  const vocabulary = new Map<number, Word>();
  for (const [at, stem] of stems.slice(0, NAMING).entries()) {
    if (usesWithTone(-tones[at]) > OUTVOTED * usesWithTone(tones[at])) continue;
    const support = supportOf(at);
    const centrality = Math.sqrt(Math.max(0.3, dot(rowOf(vectors, at), centre)));
    vocabulary.set(stem, {
      term: (isNegated(terms[at]) && coreOf(terms[at])) || terms[at],
      vector: rowOf(vectors, at),
      support,
      uses: uses[at],
      worth: Math.sqrt(uses[at] * sum(support)) * contrastOf(stem) * specificityOf(terms[at]) * centrality,
      isTelling: usage.liftOf(topic, stem) > TELLING_LIFT,
    });
  }
  return vocabulary;
}

/** From 0 to 1, how much a term says by its kind alone. A verdict or a denial says much, whatever its class. */
export function specificityOf(term: string): number {
  if (isNegated(term)) return 1;
  const { rarity, wordClass } = lookUp(term);
  return Math.min(1, rarity / SPECIFIC) * CLASS_WEIGHTS[toneOf(term) === 0 ? wordClass : "adjective"];
}
