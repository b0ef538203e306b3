/** Decides which columns of a table hold the texts of a pair, and which its score. */

import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { message } from "../core/messages/message.ts";
import { OptionError } from "../core/options.ts";
import type { Table } from "../io/tables/columns.ts";
import { scoreIn } from "../io/tables/scores.ts";
import { textFlag } from "./flags.ts";

const namesOf = (side: number, others: string) => [
  ...["sentence", "text", "question", "query", "句子", "文本", "问题"].map((stem) => stem + side),
  ...others.split(" "),
];

export const USUAL_NAMES = {
  a: namesOf(1, "a anchor text_a sentence_a sent0 query"),
  b: namesOf(2, "b positive text_b sentence_b sent1 paraphrase"),
  negative: ["negative", "hard_neg", "hard_negative"],
  score: "score label similarity similarity_score gold_label is_duplicate 分数 标签 相似度".split(" "),
};

export type Role = keyof typeof USUAL_NAMES;
export type PairTable = Table<Role>;

const NO_SCORE = "none";

export const columnFlags = z.object({
  pairFields: textFlag(
    "a,b[,negative]",
    "columns that hold the texts of a pair, and perhaps a text that does not match",
  ),
  scoreField: z.string().min(1).optional().describe(`column that says how alike a pair is, or ${NO_SCORE}`),
});

export type ColumnFlags = z.input<typeof columnFlags>;

/** The headings to look for. */
export function namesBy({ pairFields, scoreField }: ColumnFlags): Record<Role, readonly string[]> {
  const score = scoreField === undefined ? USUAL_NAMES.score : scoreField === NO_SCORE ? [] : [scoreField];
  if (pairFields === undefined) return { ...USUAL_NAMES, score };
  const [a, b, ...negative] = pairFields.split(/[,，]/).map((name) => name.trim());
  if (!a || !b || a === b || negative.length > 1) throw new OptionError("pairFields", "pairs.badFields");
  return { a: [a], b: [b], negative, score };
}

/** The columns of text, if the table holds pairs. */
export function textColumns(table: PairTable, flags: ColumnFlags) {
  const wanted = namesBy(flags);
  const lacks = (role: Role) => wanted[role].length > 0 && !table.columns[role];
  const missing = message("pairs.noSuchColumn", { columns: table.names });
  if (flags.pairFields && (["a", "b", "negative"] as const).some(lacks))
    throw new OptionError("pairFields", missing);
  if (flags.scoreField && lacks("score")) throw new OptionError("scoreField", missing);

  const { a, b, negative } = table.columns.a ? table.columns : byPosition(table);
  if (!a || !b) return undefined;
  // `train matcher` takes a label as the third name, and so will some users here.
  return { a, b, negative: negative && !holdsScores(table, negative) ? negative : undefined };
}

/** To overlook a column of scores would be to take every pair as a match, so one of an unusual name is queried. */
export function scoreColumn(table: PairTable, flags: ColumnFlags, source: string): string | undefined {
  const { names, columns } = table;
  if (columns.score || flags.scoreField === NO_SCORE) return columns.score;
  const likely = names.filter(
    (name) => name !== columns.a && name !== columns.b && holdsScores(table, name) && !holdsKeys(table, name),
  );
  if (likely.length === 0) return undefined;
  if (columns.negative && likely.includes(columns.negative)) return columns.negative;
  if (likely.length === 1 && isBare(table)) return likely[0];
  throw new InputError("pairs.maybeScores", { source, columns: likely });
}

const isBare = ({ names }: PairTable) => names.every((name, index) => name === `column_${index + 1}`);

const cellsOf = ({ records }: PairTable, name: string) =>
  records.map((record) => String(record[name] ?? "").trim()).filter(Boolean);

/** One stray cell in ten does not make it a column of text. */
function holdsScores(table: PairTable, name: string): boolean {
  const cells = cellsOf(table, name);
  return cells.filter((cell) => !Number.isNaN(scoreIn(cell))).length > 0.9 * cells.length;
}

/** Ids and row numbers: whole numbers that seldom repeat, or that lie beyond any scale. */
function holdsKeys(table: PairTable, name: string): boolean {
  const cells = cellsOf(table, name);
  if (!cells.every((cell) => /^\d+$/.test(cell))) return false;
  return cells.some((cell) => Number(cell) > 100) || new Set(cells).size > Math.max(11, 0.9 * cells.length);
}

/** Without a header, two columns of text are a pair, and a third is its negative. */
function byPosition(table: PairTable): PairTable["columns"] {
  if (!isBare(table)) return {};
  const [a, b, negative, ...more] = table.names.filter(
    (name) => cellsOf(table, name).length > 0 && !holdsScores(table, name),
  );
  return more.length === 0 ? { a, b, negative } : {};
}
