import { sum } from "../../core/arrays.ts";
import { type Mention, type Passage, roundedConfidence, type Verdict } from "../analysis.ts";

/** Each document's mentions, and the topic that they say most about. */
export function withMentions(
  documents: number,
  passages: readonly Passage[],
  verdictOf: (passage: number) => Verdict,
): (Verdict & { mentions: Mention[] })[] {
  const all = Array.from({ length: documents }, (): Mention[] => []);
  for (const [row, { document, ...stretch }] of passages.entries()) {
    const { topic, confidence } = verdictOf(row);
    if (topic >= 0) all[document].push({ topic, ...stretch, confidence });
  }
  return all.map((mentions) => ({ ...leadingTopic(mentions), mentions }));
}

/** Each topic that a document has or mentions, once. */
export function topicsOf(verdict: Verdict & { mentions?: Mention[] }): number[] {
  return [...new Set((verdict.mentions ?? [verdict]).map(({ topic }) => topic))].filter(
    (topic) => topic >= 0,
  );
}

function leadingTopic(mentions: readonly Mention[]): Verdict {
  const weights = new Map<number, number>();
  for (const { topic, start, end, confidence } of mentions)
    weights.set(topic, (weights.get(topic) ?? 0) + (end - start) * confidence);
  const [topic, weight] = [...weights].reduce((best, next) => (next[1] > best[1] ? next : best), [-1, -1]);
  if (topic < 0) return { topic, confidence: 0 };
  const length = sum(mentions.map((mention) => (mention.topic === topic ? mention.end - mention.start : 0)));
  return { topic, confidence: roundedConfidence(weight / (length || 1)) };
}
