import { range } from "../../core/arrays.ts";
import { pickRows } from "../../core/matrix.ts";
import { analyzeHere } from "../../text/corpus/corpus.ts";
import { pickFeatures } from "../assign/space.ts";
import type { ModelTopic, TopicModel } from "../model.ts";
import { labelTopics } from "../name/labels.ts";
import { withoutQuote } from "../name/namer/quotes.ts";

/**
 * The model as it may be passed on. It loses the words that only one document has, such as a name or a tracking code.
 * The others are sorted, since their order of first occurrence would spell out a text.
 */
export function withoutRareWords(model: TopicModel): TopicModel {
  const { space, profiles, memory } = model;
  const { features, holders } = space;
  const kept = range(features.length)
    .filter((row) => holders[row] > 1)
    .sort((a, b) => (features[a] < features[b] ? -1 : 1));
  const shared = new Set(kept.map((row) => features[row]));
  const isShared = (text: string) =>
    analyzeHere([text], model.textOptions).terms.every((term) => shared.has(term));
  const weights = profiles.weights && pickRows(profiles.weights, kept);
  return {
    ...model,
    topics: (features.length > 0 ? withSharedWords(model.topics, isShared) : model.topics).map(withoutQuote),
    // Only a small corpus has such words in its model. Some of its texts may have had no others.
    memory: kept.length < features.length ? { ...memory, pinned: memory.pinned.map(() => 1) } : memory,
    space: pickFeatures(space, kept),
    profiles: {
      ...profiles,
      weights,
      centres: space.kind === "tfidf" && weights ? weights : profiles.centres,
    },
  };
}

function withSharedWords(topics: readonly ModelTopic[], isShared: (text: string) => boolean): ModelTopic[] {
  const lists = topics.map(({ words }) => words.filter(({ text }) => isShared(text)));
  const given = topics.map(({ label, namedBy, words }) => {
    const tells = words.some(({ text }) => label.includes(text) && !isShared(text));
    return namedBy || !tells ? label : undefined;
  });
  const labels = labelTopics(
    lists.map((words) => words.map(({ text }) => text)),
    given,
  );
  return topics.map((topic, id) => ({ ...topic, label: labels[id], words: lists[id] }));
}
