import { InputError } from "../core/errors.ts";
import { OptionError } from "../core/options.ts";
import { notify } from "../core/run.ts";
import type { ReadContext, ReadOptions } from "../io/documents.ts";
import { readColumns } from "../io/tables/columns.ts";
import { scoreIn } from "../io/tables/scores.ts";
import { fullTexts } from "../text/document.ts";
import type { TextPair } from "../training/options.ts";
import { textFlag } from "./flags.ts";
import {
  type ColumnFlags,
  namesBy,
  type PairTable,
  type Role,
  scoreColumn,
  textColumns,
  USUAL_NAMES,
} from "./training-columns.ts";

export const devFlag = textFlag("file", "held-out pairs, by which to keep the best weights");

type Flags = ColumnFlags & { dev?: string; minScore?: number };
type Reading = ReadOptions & ReadContext;

/** The input holds pairs if it has their columns and no text field is named. Its texts are then all their sides. */
export async function readExamples(inputs: readonly string[], flags: Flags, reading: Reading) {
  const isPlain = reading.textField !== undefined;
  for (const flag of ["pairFields", "scoreField"] as const)
    if (isPlain && flags[flag]) throw new OptionError(flag, "pairs.withTextField");
  const source = inputs.join(", ");
  const table = await readColumns(inputs, namesBy(flags), { ...reading, corpus: true });
  const sides = isPlain ? undefined : textColumns(table, flags);
  if (!sides && flags.scoreField) refuseColumns(table, source);
  return {
    isPaired: sides !== undefined,
    texts: () =>
      sides
        ? pairsIn(table, sides, source, reading).flatMap(({ a, b, negative }) =>
            [a, b, negative ?? []].flat(),
          )
        : fullTexts(table.documents()),
    pairs() {
      if (!sides) refuseColumns(table, source);
      const score = scoreColumn(table, flags, source);
      const pairs = pairsIn(table, { ...sides, score }, source, reading);
      if (score && flags.minScore === undefined) checkNotClasses(pairs, score);
      return pairs;
    },
  };
}

/** The flags name the training file's columns, which the dev file need not share. */
export async function readDev({ dev, ...flags }: Flags, { signal, onNote, encoding }: Reading) {
  if (dev === undefined) return undefined;
  const named = namesBy(flags);
  const both = Object.entries(USUAL_NAMES).map(([role, usual]) => [role, [...named[role as Role], ...usual]]);
  const reading = { signal, onNote, encoding, corpus: true };
  const table = await readColumns<Role>([dev], Object.fromEntries(both), reading);
  const { a, b } = textColumns(table, {}) ?? refuseColumns(table, dev);
  return pairsIn(table, { a, b, score: scoreColumn(table, flags, dev) }, dev, reading);
}

function pairsIn(
  { records }: PairTable,
  { a, b, negative, score }: { a: string; b: string; negative?: string; score?: string },
  source: string,
  { onNote }: Reading,
): TextPair[] {
  notify({ onNote }, "pairs.taken", { columns: [a, b, negative ?? [], score ?? []].flat(), source });
  return records.map((record, index) => {
    const place = { record: index + 1, source };
    if (!(a in record || b in record)) throw new InputError("pairs.missingColumn", { ...place, column: a });
    const refuse = (column: string, code: "pairs.notText" | "pairs.notScore"): never => {
      const cell = record[column];
      const shown = typeof cell === "string" ? cell : JSON.stringify(cell);
      throw new InputError(code, { ...place, column, cell: shown });
    };
    const textIn = (column: string) => {
      const cell = record[column] ?? "";
      return typeof cell === "object" ? refuse(column, "pairs.notText") : String(cell);
    };
    const value = score === undefined ? undefined : scoreIn(record[score]);
    if (score && Number.isNaN(value)) refuse(score, "pairs.notScore");
    return { a: textIn(a), b: textIn(b), negative: negative && textIn(negative), score: value };
  });
}

/** Data sets of inference number their classes 0 to 2, and the highest is most often contradiction. */
function checkNotClasses(pairs: readonly TextPair[], column: string): void {
  const values = new Set(pairs.flatMap(({ score = -1 }) => (score === -1 ? [] : score)));
  if (values.size !== 3 || ![0, 1, 2].every((value) => values.has(value))) return;
  throw new InputError("pairs.maybeClasses", { column });
}

function refuseColumns({ names }: PairTable, source: string): never {
  throw new InputError("pairs.noColumns", { source, columns: names });
}
