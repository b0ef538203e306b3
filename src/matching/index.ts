export { type ConceptGraph, conceptGraph } from "./concept-graph.ts";
export { findEvents } from "./events/find.ts";
export { match, matchPairs } from "./match.ts";
export { loadMatcher, type Matcher, saveMatcher } from "./model/matcher.ts";
export type {
  ConceptOptions,
  EventOptions,
  LabelledPair,
  MatcherTrainingOptions,
  MatchOptions,
} from "./options.ts";
export type { Concept, EventResult, NewsEvent, PairMatch } from "./result.ts";
export { type TrainedMatcher, trainMatcher } from "./train.ts";
