import { groupsOf, range } from "../../core/arrays.ts";
import type { RunOptions } from "../../core/run.ts";
import { type Analysis, BY, roundedConfidence } from "../analysis.ts";
import { pickEvidence } from "../assign/evidence.ts";
import { corpusOf, evidenceOf } from "../derived.ts";
import { analysisOf } from "../source.ts";
import { withCopiesPlaced } from "./copies.ts";
import { scoreHonouringWords } from "./listed-words.ts";
import { profilesOf } from "./teach.ts";

export interface CodeScore {
  readonly topic: number;
  readonly label: string;
  /** How many documents the user gave it. */
  readonly coded: number;
  /** Of the coded documents that wenmai would give it, the share that have it. Null if it would give it to none. */
  readonly precision: number | null;
  /** Of the documents that have it, the share that wenmai would give it to. */
  readonly recall: number;
}

export interface CodeQuality {
  /** How many documents the user coded or corrected. */
  readonly documents: number;
  readonly codes: CodeScore[];
}

const FOLDS = 5;
const FEWEST = { documents: 20, aCode: 5 };

/**
 * Cross-validates the coding: each fifth of the user's documents is coded by what the others teach. Codes with too few
 * documents to judge are left out, and with too few in all there is no result.
 */
export async function codeQuality(source: Analysis, run: RunOptions = {}): Promise<CodeQuality | undefined> {
  const analysis = analysisOf(source);
  const { assignments, passages, topics } = analysis;
  const placed = range(assignments.by.length).filter((row) => assignments.by[row] === BY.user);
  const documents = groupsOf(placed.map((row) => passages?.[row].document ?? row))
    .filter((own) => own.length > 0)
    .map((own) => own.map((at) => placed[at]));
  const truths = documents.map((rows) => new Set(rows.map((row) => assignments.topics[row])));
  const having = (sets: readonly Set<number>[], topic: number) =>
    range(sets.length).filter((at) => sets[at].has(topic));
  const judged = topics.filter(({ id }) => having(truths, id).length >= FEWEST.aCode);
  if (documents.length < FEWEST.documents || judged.length === 0) return undefined;

  const guessed = new Map<number, number>();
  for (const rows of foldsOf(analysis, documents))
    for (const [at, topic] of (await guessWithout(analysis, rows, run)).entries())
      guessed.set(rows[at], topic);
  const guesses = documents.map((rows) => new Set(rows.map((row) => guessed.get(row) ?? -1)));
  const codes = judged.map(({ id, label }) => {
    const [wanted, given] = [having(truths, id), having(guesses, id)];
    const right = wanted.filter((at) => guesses[at].has(id)).length;
    const precision = given.length > 0 ? roundedConfidence(right / given.length) : null;
    return {
      topic: id,
      label,
      coded: wanted.length,
      precision,
      recall: roundedConfidence(right / wanted.length),
    };
  });
  return { documents: documents.length, codes };
}

/** Each code is spread over the folds. */
function foldsOf({ assignments: { topics } }: Analysis, documents: readonly number[][]): number[][] {
  const sorted = documents.toSorted((a, b) => topics[a[0]] - topics[b[0]]);
  return range(FOLDS).map((fold) => sorted.filter((_, at) => at % FOLDS === fold).flat());
}

/** The topics that some rows would get if the user had not placed them. */
async function guessWithout(analysis: Analysis, rows: readonly number[], run: RunOptions): Promise<number[]> {
  const { model, assignments } = analysis;
  const [by, groups] = [assignments.by.slice(), assignments.profiles.slice()];
  for (const row of rows) [by[row], groups[row]] = [BY.scorer, -1];
  const hidden = withCopiesPlaced(analysis, { ...assignments, by, profiles: groups });
  const profiles = await profilesOf(analysis, { owners: model.owners, assignments: hidden }, run);
  const [evidence, texts] = [
    await evidenceOf(analysis, run),
    rows.map((row) => corpusOf(analysis).texts[row]),
  ];
  const verdicts = await scoreHonouringWords(
    { ...model, profiles },
    texts,
    pickEvidence(evidence, rows),
    run,
  );
  return rows.map((row, at) =>
    hidden.by[row] === BY.scorer ? (model.owners[verdicts.profiles[at]] ?? -1) : hidden.topics[row],
  );
}
