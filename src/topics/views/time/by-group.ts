import type { z } from "zod";
import { groupsOf } from "../../../core/arrays.ts";
import { InputError } from "../../../core/errors.ts";
import { Numbering } from "../../../core/numbering.ts";
import { parseOptions } from "../../../core/options.ts";
import type { Analysis } from "../../analysis.ts";
import { analysisOf } from "../../source.ts";
import { type SlicedTopic, sliceTopics } from "./slices.ts";
import { trendOptions } from "./trends.ts";

const groupOptions = trendOptions.omit({ period: true, dateOrder: true, evolutionTuning: true });

export type GroupOptions = z.input<typeof groupOptions>;
export type GroupValue = string | number | boolean | null | undefined;

export interface GroupedTopics {
  /** By decreasing size. A document with a blank value is in none. */
  readonly groups: { readonly label: string; readonly size: number }[];
  readonly topics: SlicedTopic[];
}

const MAX_GROUPS = 100;
const OTHERS = "(others)";

/** Each topic's size and words in each category, given a value for each document. */
export async function topicsByGroup(
  result: Analysis,
  values: readonly GroupValue[],
  options: GroupOptions = {},
): Promise<GroupedTopics> {
  const settings = parseOptions(groupOptions, options);
  const analysis = analysisOf(result);
  if (!Array.isArray(values) || values.length !== analysis.inputs.length)
    throw new InputError(`Pass an array with a group for each of the ${analysis.inputs.length} documents.`);

  const groups = gather(values);
  if (groups.length > MAX_GROUPS) {
    const rest = groups.splice(MAX_GROUPS - 1);
    groups.push({ label: OTHERS, members: rest.flatMap(({ members }) => members) });
    settings.onNote?.(
      `The limit is ${MAX_GROUPS} groups, so the ${rest.length} smallest are joined as ${OTHERS}.`,
    );
  }
  const places = new Int32Array(values.length).fill(-1);
  for (const [place, { members }] of groups.entries()) for (const member of members) places[member] = place;
  return {
    groups: groups.map(({ label, members }) => ({ label, size: members.length })),
    topics: await sliceTopics(analysis, places, groups.length, { ...settings, evolutionTuning: false }),
  };
}

/** Throws what `topicsByGroup` would throw for these values, so that a caller can refuse before fitting. */
export function checkGroups(values: readonly GroupValue[]): void {
  gather(values);
}

/** The documents that have each value, largest group first. */
function gather(values: readonly GroupValue[]): { label: string; members: number[] }[] {
  const labels = new Numbering();
  const ids = Array.from(values, (value, index) => {
    if (value !== null && typeof value === "object")
      throw new InputError(
        `The group of document ${index} is nested data. Use a string, a number or a boolean.`,
      );
    const label = String(value ?? "").trim();
    return label ? labels.idOf(label) : -1;
  });
  const count = labels.keys.length;
  const filled = ids.filter((id) => id >= 0).length;
  if (count === 0) throw new InputError("No document has a value to group by.");
  if (count > MAX_GROUPS && count > filled / 2) {
    throw new InputError(
      `${filled} documents have ${count} different values to group by, which look like ids. Choose a category.`,
    );
  }
  return groupsOf(ids)
    .map((members, id) => ({ label: labels.keys[id], members }))
    .sort((a, b) => b.members.length - a.members.length);
}
