import { range } from "../../core/arrays.ts";
import type { RunOptions } from "../../core/run.ts";
import type { Analysis, Assignments, Topic } from "../analysis.ts";
import type { Grouping } from "../assemble.ts";
import { reconcile } from "../assign/reconcile.ts";
import { profilesOf } from "../coding/teach.ts";

/** An analysis whose texts have been given other topics. */
export interface Draft {
  /** What each topic keeps. A whole topic stays whole only if its texts do. */
  readonly topics: readonly Partial<Topic>[];
  readonly owners: readonly number[];
  readonly assignments: Assignments;
  /** Whether a text may go to the topic that the scorer now prefers. By default none does. */
  readonly follows?: (row: number, topic: number) => boolean;
}

/** Learns the profiles of a draft, and finds which topics must be described again. */
export async function regroup(analysis: Analysis, draft: Draft, run: RunOptions): Promise<Grouping> {
  const { model, methodTerms = {} } = analysis;
  const { owners, follows = () => false } = draft;
  const isLearnt = draft.assignments.profiles === analysis.assignments.profiles;
  const profiles = isLearnt ? model.profiles : await profilesOf(analysis, draft, run);
  const assignments = await reconcile(analysis, { profiles, owners }, draft.assignments, follows, run);

  const changed = new Set<string | undefined>();
  for (const row of range(assignments.topics.length)) {
    const [was, is] = [
      analysis.topics[analysis.assignments.topics[row]]?.key,
      draft.topics[assignments.topics[row]]?.key,
    ];
    if (was !== is) changed.add(was).add(is);
  }
  const topics = draft.topics.map((topic) => {
    const { words: _, summary: __, typicalDocuments: ___, ...name } = topic;
    return changed.has(topic.key) ? name : topic;
  });
  const unchangedTerms = Object.entries(methodTerms).filter(([key]) => !changed.has(key));
  return {
    topics,
    owners,
    assignments,
    profiles,
    keysUsed: model.keysUsed,
    methodTerms: analysis.methodTerms && Object.fromEntries(unchangedTerms),
  };
}
