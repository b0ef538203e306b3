import type { InputDocument } from "../../io/documents.ts";
import type { TopicAssignment } from "../analysis.ts";
import type { ModelTopic } from "../model.ts";

type Assigned = Omit<TopicAssignment, "id">;

/** What labels each document's row: `data` for programs, and `cells` for spreadsheets. */
export function* assignmentRows(
  topics: readonly ModelTopic[],
  assignments: readonly Assigned[],
  documents: readonly InputDocument[],
) {
  const isFiltered = assignments.some(({ excluded }) => excluded);
  for (const [index, document] of documents.entries()) {
    const row = assignmentRow(topics, assignments[index], document);
    const excluded = Boolean(assignments[index].excluded);
    yield isFiltered ? { ...row, data: { ...row.data, excluded }, cells: { ...row.cells, excluded } } : row;
  }
}

/** The heading of the 0/1 column that says which documents mention a topic. */
export const mentionColumn = ({ id, label }: ModelTopic) => `topic_${id}: ${label}`;

export function assignmentRow(
  topics: readonly ModelTopic[],
  { topic, confidence, mentions, excluded }: Assigned,
  document: InputDocument,
) {
  const data = { topic, topic_label: topics[topic]?.label ?? "", confidence };
  if (!mentions) return { document, data, cells: data };
  const mentioned = new Set(mentions.map((mention) => mention.topic));
  // A blank keeps a row that was left out from lowering the column's average.
  const flags = topics.map((one) => [mentionColumn(one), excluded ? null : Number(mentioned.has(one.id))]);
  return { document, data: { ...data, mentions }, cells: { ...data, ...Object.fromEntries(flags) } };
}
