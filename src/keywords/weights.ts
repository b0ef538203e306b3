import type { WordClass } from "../text/words/word-class.ts";

/** What each cue adds to the log-odds that a candidate is a keyword. */
export interface Weights {
  readonly cues: Record<Cue, number>;
  /** Added in proportion to the text's size: the longer it is, the more its own statistics can be trusted. */
  readonly bySize: Record<
    "centrality" | "repeats" | "rarity" | "oneWord" | "titleWord" | "phraseOnce",
    number
  >;
  /** By the class of its first and last word. */
  readonly first: Record<WordClass, number>;
  readonly last: Record<WordClass, number>;
}

type Cue =
  // Its words' scores in the word graph.
  | "centrality"
  | "repeats"
  // Of its words in general use: on average, and of the first and the last.
  | "rarity"
  | "firstRarity"
  | "lastRarity"
  | "inTitle"
  // Of its first occurrence.
  | "lateness"
  // The share of its words' occurrences that are in this phrase.
  | "cohesion"
  // Whether a longer phrase goes on from it wherever it stands, and how often that is the same phrase.
  | "cutLeft"
  | "cutRight"
  | "nested"
  | "verbFirst"
  | "verbLast"
  | "innerVerbs"
  // Whether it always follows a number, as a unit does.
  | "counted"
  // Whether its first or last word is one character.
  | "shortFirst"
  | "shortLast"
  | "oneWord"
  | "threeWords"
  | "fourWords";

// Printed by bench/fit-keyword-weights.js, which names the data.

export const ENGLISH: Weights = {
  cues: {
    centrality: 0.25,
    repeats: -0.02,
    rarity: 1.19,
    firstRarity: 1.12,
    lastRarity: 0.34,
    inTitle: -0.09,
    lateness: -0.38,
    cohesion: -0.13,
    cutLeft: -1.78,
    cutRight: -2.08,
    nested: -0.93,
    verbFirst: -0.21,
    verbLast: -0.78,
    innerVerbs: -0.35,
    counted: 0.38,
    shortFirst: -0.48,
    shortLast: -0.9,
    oneWord: -2.1,
    threeWords: 0.09,
    fourWords: -0.37,
  },
  bySize: {
    centrality: -0.14,
    repeats: 0.39,
    rarity: -1.58,
    oneWord: 0.84,
    titleWord: -1.08,
    phraseOnce: -0.42,
  },
  first: {
    noun: -1.26,
    name: -1.53,
    nounOrVerb: -1.21,
    verb: -3.19,
    participle: -1.58,
    gerund: -2.04,
    adjective: -1.28,
    adverb: -1.73,
    other: -1.36,
  },
  last: {
    noun: -0.02,
    name: -0.25,
    nounOrVerb: -0.19,
    verb: -1.72,
    participle: -4.71,
    gerund: -0.31,
    adjective: -2.57,
    adverb: -3.22,
    other: -2.21,
  },
};

export const CHINESE: Weights = {
  cues: {
    centrality: 0.25,
    repeats: -0.04,
    rarity: 1.44,
    firstRarity: 0.35,
    lastRarity: 0.26,
    inTitle: 0.21,
    lateness: -0.43,
    cohesion: 0.86,
    cutLeft: -0.6,
    cutRight: -0.65,
    nested: -0.89,
    verbFirst: -0.79,
    verbLast: -0.09,
    innerVerbs: -0.15,
    counted: -1.69,
    shortFirst: 0.1,
    shortLast: 0.27,
    oneWord: 0,
    threeWords: -1.09,
    fourWords: -2.4,
  },
  bySize: {
    centrality: 0.16,
    repeats: 0.35,
    rarity: -2.03,
    oneWord: -0.61,
    titleWord: 1.44,
    phraseOnce: -2.18,
  },
  first: {
    noun: -1.32,
    name: -1.44,
    nounOrVerb: -1.56,
    verb: -1.44,
    participle: -0.36,
    gerund: -0.87,
    adjective: -1.38,
    adverb: -0.68,
    other: -2.07,
  },
  last: {
    noun: -1.32,
    name: -1.35,
    nounOrVerb: -1.42,
    verb: -1.42,
    participle: -0.33,
    gerund: -0.74,
    adjective: -2.14,
    adverb: -0.5,
    other: -1.9,
  },
};
