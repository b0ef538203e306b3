import { InputError } from "../../core/errors.ts";
import type { ModelTopic } from "../model.ts";
import { withoutQuote } from "../name/namer/quotes.ts";
import type { TopicName } from "./options.ts";

/** The id of the topic with that key or id. */
export function topicNamed(topics: readonly ModelTopic[], name: TopicName): number {
  const topic = topics.find(({ id, key }) => id === name || key === name);
  if (topic) return topic.id;
  if (typeof name === "string") throw new InputError("topics.unknownKey", { key: name });
  throw new InputError("topics.unknownId", { id: name, last: topics.length - 1 });
}

export function checkLabel(label: string, others: readonly Partial<ModelTopic>[]): void {
  if (!label.trim() || others.some((topic) => topic.label === label))
    throw new InputError("topics.badLabel", { label });
}

export function renamed<T extends ModelTopic>(
  topics: readonly T[],
  labels: readonly { topic: TopicName; label: string }[],
): T[] {
  const given = new Map(labels.map(({ topic, label }) => [topicNamed(topics, topic), label]));
  const next = topics.map((topic) => {
    const label = given.get(topic.id);
    const namedBy = topic.namedBy === "codebook" ? topic.namedBy : ("user" as const);
    return label === undefined ? topic : { ...topic, label, namedBy };
  });
  for (const [id, label] of given) checkLabel(label, next.toSpliced(id, 1));
  return next;
}

/** What a topic keeps when its documents change: its key, and its name if a person gave that. */
export function heirOf(topic: ModelTopic): Partial<ModelTopic> {
  const { key, label, namedBy, description } = withoutQuote(topic);
  return isNamedByPerson(topic) ? { key, label, namedBy, ...(description && { description }) } : { key };
}

export const isNamedByPerson = ({ namedBy }: ModelTopic) => namedBy === "user" || namedBy === "codebook";
