import { type Analysis, BY } from "../analysis.ts";
import { move } from "./move.ts";
import type { Move } from "./options.ts";
import type { Draft } from "./regroup.ts";

/** Moves or confirms some texts, and lets all that the user has not placed follow what that teaches. */
export function correct(analysis: Analysis, corrections: readonly Move[]): Draft {
  const draft = move(analysis, corrections);
  const by = draft.assignments.by.map((who) => (who === BY.user ? who : BY.scorer));
  return { ...draft, assignments: { ...draft.assignments, by }, follows: () => true };
}
