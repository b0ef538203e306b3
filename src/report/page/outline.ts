import { type Context, type Selection, topicLabel } from "./context.ts";

/** A line of a list of topics. */
export interface Entry extends Selection {
  readonly kind: "topic" | "parent" | "child";
}

/** The topics in order, each after its parent if it shares one, and last the documents without a topic. */
export function outline(context: Context): Entry[] {
  const { topics, parents, documents } = context.data;
  const entryOf = (id: number, kind: Entry["kind"] = "topic") => ({
    label: topicLabel(context, id),
    topics: [id],
    kind,
  });
  const entries =
    parents?.flatMap((parent): Entry[] =>
      parent.topics.length > 1
        ? [{ ...parent, kind: "parent" }, ...parent.topics.map((id) => entryOf(id, "child"))]
        : [entryOf(parent.topics[0])],
    ) ?? topics.map(({ id }) => entryOf(id));
  return documents.topics.includes(-1) ? [...entries, entryOf(-1)] : entries;
}
