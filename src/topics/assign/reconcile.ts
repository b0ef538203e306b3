import { labelSizes } from "../../core/arrays.ts";
import type { RunOptions } from "../../core/run.ts";
import { type Assignments, BY } from "../analysis.ts";
import { scoreHonouringWords } from "../coding/listed-words.ts";
import { type Basis, corpusOf, evidenceOf } from "../derived.ts";
import type { Scorer } from "./scorer.ts";

/**
 * Makes assignments agree with a scorer, so that a model gives its own texts the topics that they have. A text takes
 * the scorer's topic where `follows` allows. Any other that the scorer would put elsewhere is marked, to be pinned.
 */
export async function reconcile(
  basis: Basis,
  scorer: Scorer,
  before: Assignments,
  follows: (row: number, topic: number) => boolean,
  run: RunOptions,
): Promise<Assignments> {
  const evidence = await evidenceOf(basis, run);
  const verdicts = await scoreHonouringWords(
    { ...basis.model, ...scorer },
    corpusOf(basis).texts,
    evidence,
    run,
  );
  const preferred = verdicts.profiles.map((profile) => scorer.owners[profile] ?? -1);
  const moved = before.topics.map((topic, row) =>
    before.by[row] === BY.scorer && follows(row, preferred[row]) ? preferred[row] : topic,
  );
  // A topic that all its texts would leave keeps them.
  const sizes = labelSizes(moved);
  const topics = moved.map((topic, row) =>
    before.topics[row] < 0 || sizes[before.topics[row]] ? topic : before.topics[row],
  );
  const by = before.by.map((who, row) =>
    who === BY.scorer && topics[row] !== preferred[row] ? BY.method : who,
  );
  const confidences = before.confidences.map((old, row) =>
    by[row] === BY.scorer ? verdicts.confidences[row] : old,
  );
  return { topics, confidences, profiles: before.profiles, by };
}
