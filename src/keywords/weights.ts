import type { WordClass } from "../text/word-class.ts";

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
    repeats: 0.01,
    rarity: 1.09,
    firstRarity: 1.14,
    lastRarity: 0.39,
    inTitle: -0.09,
    lateness: -0.38,
    cohesion: -0.18,
    cutLeft: -1.83,
    cutRight: -2.17,
    nested: -1.25,
    verbFirst: -0.22,
    verbLast: -0.78,
    innerVerbs: -0.5,
    counted: 0.38,
    shortFirst: -0.5,
    shortLast: -1,
    oneWord: -2.14,
    threeWords: 0.14,
    fourWords: -0.22,
  },
  bySize: {
    centrality: -0.14,
    repeats: 0.38,
    rarity: -1.55,
    oneWord: 0.81,
    titleWord: -1.08,
    phraseOnce: -0.45,
  },
  first: {
    noun: -1.21,
    name: -1.51,
    nounOrVerb: -1.17,
    verb: -3.16,
    participle: -1.56,
    gerund: -2.01,
    adjective: -1.26,
    adverb: -1.7,
    other: -1.33,
  },
  last: {
    noun: 0,
    name: -0.2,
    nounOrVerb: -0.17,
    verb: -1.71,
    participle: -4.69,
    gerund: -0.27,
    adjective: -2.51,
    adverb: -3.2,
    other: -2.16,
  },
};

export const CHINESE: Weights = {
  cues: {
    centrality: 0.25,
    repeats: -0.03,
    rarity: 1.52,
    firstRarity: 0.31,
    lastRarity: 0.23,
    inTitle: 0.21,
    lateness: -0.43,
    cohesion: 0.88,
    cutLeft: -0.6,
    cutRight: -0.65,
    nested: -0.89,
    verbFirst: -0.84,
    verbLast: -0.05,
    innerVerbs: -0.17,
    counted: -1.74,
    shortFirst: 0.16,
    shortLast: 0.19,
    oneWord: 0.04,
    threeWords: -1.1,
    fourWords: -2.39,
  },
  bySize: {
    centrality: 0.19,
    repeats: 0.32,
    rarity: -2.03,
    oneWord: -0.6,
    titleWord: 1.41,
    phraseOnce: -2.16,
  },
  first: {
    noun: -1.35,
    name: -1.46,
    nounOrVerb: -1.58,
    verb: -1.41,
    participle: -0.37,
    gerund: -0.89,
    adjective: -1.43,
    adverb: -0.69,
    other: -2.11,
  },
  last: {
    noun: -1.34,
    name: -1.38,
    nounOrVerb: -1.44,
    verb: -1.5,
    participle: -0.34,
    gerund: -0.76,
    adjective: -2.14,
    adverb: -0.51,
    other: -1.9,
  },
};
