import { range } from "../../core/arrays.ts";
import { notify, type RunOptions } from "../../core/run.ts";
import { type Analysis, type AnalysisState, BY } from "../analysis.ts";
import { withCopiesPlaced } from "../coding/copies.ts";
import { move } from "./move.ts";
import type { Move } from "./options.ts";
import type { Draft } from "./regroup.ts";

/** Moves or confirms some texts, and lets all that the user has not placed follow what that teaches. */
export function correct(analysis: Analysis, corrections: readonly Move[]): Draft {
  const draft = move(analysis, corrections);
  return { ...draft, assignments: withCopiesPlaced(analysis, draft.assignments), follows: () => true };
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
