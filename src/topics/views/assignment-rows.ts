import type { InputDocument } from "../../io/documents.ts";
import type { Verdict } from "../analysis.ts";
import type { ModelTopic } from "../model.ts";

export function* assignmentRows(
  topics: readonly ModelTopic[],
  assignments: readonly Verdict[],
  documents: readonly InputDocument[],
) {
  for (const [index, document] of documents.entries())
    yield assignmentRow(topics, assignments[index], document);
}

export function assignmentRow(
  topics: readonly ModelTopic[],
  { topic, confidence }: Verdict,
  document: InputDocument,
) {
  const data = { topic, topic_label: topics[topic]?.label ?? "", confidence };
  return { document, data, cells: data };
}
