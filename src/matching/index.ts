export { type ConceptGraph, conceptGraph } from "./concept-graph.ts";
export { findEvents } from "./events/find.ts";
export { match, matchPairs } from "./match.ts";
export type { Matcher } from "./model/matcher.ts";
export { loadMatcher, saveMatcher } from "./model/storage.ts";
export type {
  ConceptOptions,
  EventOptions,
  LabelledPair,
  MatcherTrainingOptions,
  MatchOptions,
} from "./options.ts";
export type { Concept, EventResult, NewsEvent, PairMatch } from "./result.ts";
export { type TrainedMatcher, trainMatcher } from "./train.ts";
