import { type Context, type Selection, topicLabel } from "./context.ts";

/** A line of a list of topics. */
export interface Entry extends Selection {
  readonly kind: "topic" | "parent" | "child";
}

/** Every topic in order, or else each parent followed by its topics. A parent of one topic is just that topic. */
export function outline(context: Context): Entry[] {
  const { topics, parents } = context.data;
  const entryOf = (id: number, kind: Entry["kind"]) => ({
    label: topicLabel(context, id),
    topics: [id],
    kind,
  });
  if (!parents) return topics.map(({ id }) => entryOf(id, "topic"));
  return parents.flatMap((parent): Entry[] =>
    parent.topics.length > 1
      ? [{ ...parent, kind: "parent" }, ...parent.topics.map((id) => entryOf(id, "child"))]
      : [entryOf(parent.topics[0], "topic")],
  );
}
