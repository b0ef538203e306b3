import { z } from "zod";
import { OptionError } from "../core/options.ts";
import { notify, type RunOptions } from "../core/run.ts";
import { type ReadOptions, readDocuments } from "../io/documents.ts";
import type { Analysis } from "../topics/analysis.ts";
import { correctionsIn } from "../topics/coding/corrections.ts";
import type { Edit, TopicName } from "../topics/edit/options.ts";
import { recordsOf } from "../topics/records.ts";
import { analysisOf, type Topics } from "../topics/source.ts";
import { listFlag, textFlag } from "./flags.ts";

export const editFlags = z.strictObject({
  rename: listFlag("topic=label", "name a topic, given by its id, key or label"),
  merge: listFlag("topic,topic", "make one topic of several"),
  split: textFlag("topic", "split a topic"),
  into: z.int().min(2).optional().describe("into this many (default: 2)"),
  move: listFlag("id", "move the document with this id"),
  to: textFlag("topic", "to this topic, to a new one of this name, or to -1"),
  topics: z.int().min(1).optional().describe("merge or split until there are this many topics"),
  undo: z.boolean().default(false).describe("take back the last edit"),
  redo: z.boolean().default(false).describe("make an undone edit again"),
});

type Flags = z.input<typeof editFlags>;

const EDITS = ["rename", "merge", "split", "move", "topics", "undo", "redo"] as const;
const PARTNERS = [
  ["into", "split"],
  ["move", "to"],
  ["to", "move"],
] as const;

/** The one edit that the flags ask for, if any. Ids change with each edit, so two at once would be ambiguous. */
export function editOf(flags: Flags, { topics: all }: Topics): Edit | undefined {
  const [first, second] = EDITS.filter((flag) => flags[flag]);
  if (second) throw new OptionError(second, "topics.conflict", { rival: first });
  for (const [flag, other] of PARTNERS)
    if (flags[flag] && !flags[other]) throw new OptionError(flag, "topics.needsOption", { other });

  const known = (name: string): TopicName | undefined =>
    /^-?\d+$/.test(name.trim())
      ? Number(name)
      : all.find(({ key, label }) => [key, label].includes(name.trim()))?.key;
  const topicOf = (name: string) => known(name) ?? name;
  const { rename, merge, split, into, move, to = "", topics } = flags;
  if (rename) {
    const labels = rename.map((pair) => {
      const [, topic, label] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
      if (!topic) throw new OptionError("rename", "topics.notRenaming", { value: pair });
      return { topic: topicOf(topic), label: label.trim() };
    });
    return { type: "rename", labels };
  }
  if (merge) {
    const groups = merge.map((group) => group.split(/[,，]/).map(topicOf));
    if (groups.some((group) => group.length < 2)) throw new OptionError("merge", "topics.notMerging");
    return { type: "merge", groups };
  }
  if (split) return { type: "split", topic: topicOf(split), into };
  if (move)
    return {
      type: "move",
      documents: move,
      ...(known(to) === undefined ? { label: to.trim() } : { topic: known(to) }),
    };
  if (topics) return { type: "count", topics };
  return first === "undo" || first === "redo" ? { type: first } : undefined;
}

/** The corrections in a labelled table, if one is given. */
export async function editInTable(
  source: Topics,
  paths: readonly string[],
  reading: ReadOptions,
  run: RunOptions,
): Promise<Edit | undefined> {
  if (paths.length === 0) return undefined;
  const analysis = analysisOf(source as Analysis);
  const [{ textField = "text" }] = recordsOf(analysis.inputs.slice(0, 1));
  // The rows that get written are the analysis's, so the writer must not take this table for their source.
  const labelled = await readDocuments(paths, { textField, ...reading, onTable: undefined });
  const corrections = await correctionsIn(analysis, labelled);
  if (corrections.length > 0) return { type: "correct", corrections };
  notify(run, "coding.nothingCorrected");
  return undefined;
}
