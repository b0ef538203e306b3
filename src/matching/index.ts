export { type ConceptGraph, conceptGraph } from "./concept-graph.ts";
export type { EventFeed } from "./events/feed.ts";
export { addToFeed, findEvents } from "./events/find.ts";
export { loadFeed, saveFeed } from "./events/storage.ts";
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
export type { Concept, EventResult, NewsEvent, PairMatch, Story } from "./result.ts";
export { type TrainedMatcher, trainMatcher } from "./train.ts";
