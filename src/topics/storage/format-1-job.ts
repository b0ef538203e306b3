/** Migrates the revisions that a server's job stored in format 1. */
import { range } from "../../core/arrays.ts";
import type { Document } from "../../text/document.ts";
import { type Analysis, type AnalysisState, BY, type Topic, type Verdict } from "../analysis.ts";
import { assemble } from "../assemble.ts";
import { learnProfiles } from "../assign/scorer.ts";
import { evidenceOf } from "../derived.ts";
import { type EditLog, logged, NO_EDITS } from "../edit/log.ts";
import { keyOf } from "../model.ts";
import { parseTopicOptions, type TopicOptions } from "../options.ts";
import { prepare } from "../prepare.ts";

export interface Format1Revision {
  readonly topics: readonly Omit<Topic, "key">[];
  readonly documents: readonly Verdict[];
  readonly names: readonly (readonly [topic: number, label: string])[];
}

/** The last revision as an analysis, with the earlier ones to undo to. Every document keeps the topic that it had. */
export async function analysisOfFormat1(
  revisions: readonly Format1Revision[],
  documents: readonly Document[],
  options: TopicOptions,
): Promise<Analysis> {
  const settings = parseTopicOptions(options);
  const basis = await (await prepare({ inputs: documents }, settings)).basis();
  // Nothing stored tells which topic became which, but a topic that an edit left alone has the same words.
  const keys = new Map<string, string>();
  const states = revisions.map(({ topics, documents: verdicts, names }): AnalysisState => {
    const labels = Int32Array.from(verdicts, ({ topic }) => topic);
    return {
      topics: topics.map((topic) => {
        const mark = JSON.stringify([topic.words, topic.typicalDocuments]);
        const key = keys.get(mark) ?? keyOf(keys.size);
        keys.set(mark, key);
        return { ...topic, key, ...(names.some(([id]) => id === topic.id) && { namedBy: "user" as const }) };
      }),
      owners: range(topics.length),
      assignments: {
        topics: labels,
        confidences: Float32Array.from(verdicts, ({ confidence }) => confidence),
        profiles: labels,
        by: labels.map(() => BY.method),
      },
    };
  });
  const last = states[states.length - 1];
  const edits = states
    .slice(0, -1)
    .reduce<EditLog<AnalysisState>>((log, state) => logged(log, undefined, state), NO_EDITS);
  const profiles = learnProfiles(
    await evidenceOf(basis, settings),
    last.assignments.profiles,
    last.owners.length,
  );
  return assemble(basis, last, { profiles, keysUsed: keys.size, edits });
}
