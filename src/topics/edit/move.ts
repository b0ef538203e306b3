import { groupsOf } from "../../core/arrays.ts";
import { InputError } from "../../core/errors.ts";
import { lazy } from "../../core/lazy.ts";
import { idOf } from "../../text/document.ts";
import { type Analysis, BY, type Topic } from "../analysis.ts";
import { checkLabel, topicNamed } from "./names.ts";
import type { Move, TextName } from "./options.ts";
import type { Draft } from "./regroup.ts";

/** Gives texts the topics that the user chose, for good. The profiles learn from them, and no other text moves. */
export function move(analysis: Analysis, moves: readonly Move[]): Draft {
  const topics: Partial<Topic>[] = [...analysis.topics];
  const owners = [...analysis.model.owners];
  const { assignments } = analysis;
  const [labels, profiles, by] = [
    assignments.topics.slice(),
    assignments.profiles.slice(),
    assignments.by.slice(),
  ];
  const confidences = assignments.confidences.slice();
  const rowsOf = rowFinder(analysis);

  function targetOf({ topic, label }: Move): number {
    if (topic !== undefined && label === undefined)
      return topic === -1 ? -1 : topicNamed(analysis.topics, topic);
    if (topic !== undefined || label === undefined) throw new InputError("topics.moveWhere");
    const known = topics.findIndex((other) => other.label === label);
    if (known >= 0) return known;
    checkLabel(label, topics);
    owners.push(topics.length);
    return topics.push({ label, namedBy: "user" }) - 1;
  }

  for (const each of moves) {
    const topic = targetOf(each);
    for (const row of each.documents.flatMap(rowsOf)) {
      if (owners[profiles[row]] !== topic) profiles[row] = topic < 0 ? -1 : owners.indexOf(topic);
      [labels[row], confidences[row], by[row]] = [topic, 1, BY.user];
    }
  }
  return { topics, owners, assignments: { topics: labels, confidences, profiles, by } };
}

/** Makes a function that gives the rows of the assignments that a name stands for. */
function rowFinder({ inputs, passages, excluded }: Analysis): (name: TextName) => number[] {
  const indices = lazy(() => {
    const byId = new Map<string, number[]>();
    for (const [index, input] of inputs.entries()) {
      const id = String(idOf(input, index));
      if (!byId.get(id)?.push(index)) byId.set(id, [index]);
    }
    return byId;
  });
  const own = passages && groupsOf(passages.map(({ document }) => document));
  const isLeftOut = new Set(excluded);
  const rowsIn = (index: number) =>
    index >= inputs.length || isLeftOut.has(index) ? [] : own ? (own[index] ?? []) : [index];

  return (name) => {
    const rows =
      typeof name !== "object"
        ? (indices().get(String(name)) ?? []).flatMap(rowsIn)
        : rowsIn(name.index).filter(
            (row) =>
              !passages ||
              name.start === undefined ||
              (passages[row].start === name.start && passages[row].field === name.field),
          );
    if (rows.length > 0) return rows;
    throw new InputError("topics.unknownDocument", {
      name: typeof name === "object" ? JSON.stringify(name) : String(name),
    });
  };
}
