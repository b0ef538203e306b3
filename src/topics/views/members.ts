/** Every view counts documents, whether topics were given to them whole or passage by passage. */
import { range } from "../../core/arrays.ts";
import type { Analysis } from "../analysis.ts";

/** The indices of the documents that count: all but those that `where` left out. */
export function countedRows({ inputs, excluded }: Pick<Analysis, "inputs" | "excluded">): number[] {
  const leftOut = new Set(excluded);
  return range(inputs.length).filter((row) => !leftOut.has(row));
}

/** For each topic, the indices of the documents that have or mention it, in order. */
export function membersOf({
  topics,
  assignments,
  passages,
}: Pick<Analysis, "topics" | "assignments" | "passages">): number[][] {
  const members = topics.map((): number[] => []);
  for (const [text, topic] of assignments.topics.entries()) {
    const row = passages?.[text].document ?? text;
    if (topic >= 0 && members[topic].at(-1) !== row) members[topic].push(row);
  }
  return members;
}
