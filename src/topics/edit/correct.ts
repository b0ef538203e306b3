import { type Analysis, BY } from "../analysis.ts";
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
