import { range } from "../../core/arrays.ts";
import { notify, type RunOptions } from "../../core/run.ts";
import { type Analysis, type AnalysisState, BY } from "../analysis.ts";
import { corpusOf } from "../derived.ts";
import { move } from "./move.ts";
import type { Move } from "./options.ts";
import type { Draft } from "./regroup.ts";

/** Moves or confirms some texts, and lets all that the user has not placed follow what that teaches. */
export function correct(analysis: Analysis, corrections: readonly Move[]): Draft {
  const draft = move(analysis, corrections);
  const { topics, confidences, by } = draft.assignments;
  const { texts } = corpusOf(analysis);
  // A coded document's passages that got none of its codes say nothing of their copies.
  const isTelling = (row: number) => by[row] === BY.user && (topics[row] >= 0 || !analysis.passages);
  const placed = new Map(
    texts.flatMap((text, row) => (text && isTelling(row) ? [[text, topics[row]] as const] : [])),
  );
  for (const [row, text] of texts.entries()) {
    if (by[row] === BY.user) continue;
    const copied = placed.get(text);
    by[row] = copied === undefined ? BY.scorer : BY.method;
    if (copied !== undefined) [topics[row], confidences[row]] = [copied, 1];
  }
  return { ...draft, follows: () => true };
}

/** Says how many texts the user moved, and how many followed. */
export function noteFollowers(before: Analysis, after: AnalysisState, run: RunOptions): void {
  const keyAt = ({ topics, assignments }: Pick<AnalysisState, "topics" | "assignments">, row: number) =>
    topics[assignments.topics[row]]?.key;
  const changed = range(after.assignments.by.length).filter(
    (row) => keyAt(before, row) !== keyAt(after, row),
  );
  const moved = changed.filter((row) => after.assignments.by[row] === BY.user).length;
  notify(run, "coding.corrected", { moved, followed: changed.length - moved });
}
