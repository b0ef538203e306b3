import { type Assignments, BY } from "../analysis.ts";
import { type Basis, corpusOf } from "../derived.ts";

/** Leaves every text that the user has not placed to the scorer, except that a copy of a placed text goes with it. */
export function withCopiesPlaced(basis: Basis, assignments: Assignments): Assignments {
  const { texts } = corpusOf(basis);
  const [topics, confidences, by] = [
    assignments.topics.slice(),
    assignments.confidences.slice(),
    assignments.by.slice(),
  ];
  const placed = new Map<string, number>();
  // A coded document's passages that got none of its codes say nothing of their copies.
  for (const [row, text] of texts.entries())
    if (text && by[row] === BY.user && (topics[row] >= 0 || !basis.passages)) placed.set(text, topics[row]);
  for (const [row, text] of texts.entries()) {
    if (by[row] === BY.user) continue;
    const topic = placed.get(text);
    by[row] = topic === undefined ? BY.scorer : BY.method;
    if (topic !== undefined) [topics[row], confidences[row]] = [topic, 1];
  }
  return { ...assignments, topics, confidences, by };
}
