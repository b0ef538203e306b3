import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { OptionError } from "../core/options.ts";
import { readColumns, type Table } from "../io/columns.ts";
import type { ReadContext, ReadOptions } from "../io/documents.ts";
import { quoteAll } from "../io/messages.ts";
import { scoreIn } from "../io/scores.ts";
import { fullTexts } from "../text/document.ts";
import type { TextPair } from "../training/options.ts";

const namesOf = (side: number, others: string) => [
  ...["sentence", "text", "question", "query", "句子", "文本", "问题"].map((stem) => stem + side),
  ...others.split(" "),
];

const USUAL_NAMES = {
  a: namesOf(1, "a anchor text_a sentence_a sent0 query"),
  b: namesOf(2, "b positive text_b sentence_b sent1 paraphrase"),
  negative: ["negative", "hard_neg", "hard_negative"],
  score: ["score", "label", "similarity", "is_duplicate", "分数", "标签", "相似度"],
};

type Role = keyof typeof USUAL_NAMES;

export const pairFlags = {
  pairFields: z.string().min(1).optional().meta({
    title: "a,b[,negative]",
    description: "columns that hold the texts of a pair, and perhaps a text that does not match",
  }),
  scoreField: z.string().min(1).optional().describe("column that says how alike a pair is"),
  dev: z
    .string()
    .min(1)
    .optional()
    .meta({ title: "file", description: "held-out pairs, by which to keep the best weights" }),
};

type PairFlags = z.input<z.ZodObject<typeof pairFlags>>;
type Reading = ReadOptions & ReadContext;

/** Pairs if the input has their columns and no text field is named, or else texts. */
export async function readExamples(inputs: readonly string[], flags: PairFlags, reading: Reading) {
  const table = await readColumns(inputs, namesBy(flags), { ...reading, corpus: true });
  const pairs = reading.textField === undefined ? pairsIn(table, inputs, flags, reading) : undefined;
  const texts = () =>
    pairs?.flatMap(({ a, b, negative }) => [a, b, negative ?? ""]) ?? fullTexts(table.documents());
  return { pairs, texts, neededPairs: () => pairs ?? refuseColumns(table, inputs) };
}

/** The flags name the training file's columns, which the dev file need not share. */
export async function readDev({ dev, ...flags }: PairFlags, { signal, onNote }: Reading) {
  if (dev === undefined) return undefined;
  const named = namesBy(flags);
  const both = Object.entries(USUAL_NAMES).map(([role, usual]) => [role, [...named[role as Role], ...usual]]);
  const table = await readColumns<Role>([dev], Object.fromEntries(both), { signal, onNote, corpus: true });
  return pairsIn(table, [dev], {}, { onNote }) ?? refuseColumns(table, [dev]);
}

function namesBy({ pairFields, scoreField }: PairFlags): Record<Role, readonly string[]> {
  const score = scoreField === undefined ? USUAL_NAMES.score : [scoreField];
  if (pairFields === undefined) return { ...USUAL_NAMES, score };
  const [a, b, ...negative] = pairFields.split(/[,，]/).map((name) => name.trim());
  if (!a || !b || negative.length > 1)
    throw new OptionError("pairFields", "takes two or three names, with commas.");
  return { a: [a], b: [b], negative, score };
}

function pairsIn(table: Table<Role>, inputs: readonly string[], flags: PairFlags, { onNote }: Reading) {
  const columns = table.columns.a
    ? table.columns
    : { ...byPosition(table), ...(table.columns.score && table.columns) };
  const { a, b, negative, score } = columns;
  const named = flags.pairFields?.split(/[,，]/).length ?? 0;
  if (named > [table.columns.a, table.columns.b, table.columns.negative].filter(Boolean).length)
    throw new OptionError("pairFields", `names a column that is not among ${quoteAll(table.names)}.`);
  if (flags.scoreField && !table.columns.score)
    throw new OptionError("scoreField", `names a column that is not among ${quoteAll(table.names)}.`);
  if (!a || !b) return undefined;
  onNote?.(
    `Took pairs from ${quoteAll([a, b, negative ?? [], score ?? []].flat())} of ${inputs.join(", ")}.`,
  );

  return table.records.map((record, index): TextPair => {
    const refuse = (column: string, wanted: string): never => {
      const cell = quoteAll([JSON.stringify(record[column])]);
      throw new InputError(
        `In record ${index + 1} of ${inputs.join(", ")}, ${quoteAll([column])} holds ${cell}, not ${wanted}.`,
      );
    };
    const textIn = (column: string) => {
      const cell = record[column] ?? "";
      return typeof cell === "object" ? refuse(column, "text") : String(cell);
    };
    const value = score === undefined ? undefined : scoreIn(record[score]);
    if (score && Number.isNaN(value)) refuse(score, "a number, yes or no");
    return { a: textIn(a), b: textIn(b), negative: negative && textIn(negative), score: value };
  });
}

/** Without a header, two columns of text are a pair, and a third is its score or else its negative. */
function byPosition({ names, records }: Table<Role>): Table<Role>["columns"] {
  if (names.length > 3 || names.some((name, index) => name !== `column_${index + 1}`)) return {};
  const scores = names.filter((name) => records.every((record) => !Number.isNaN(scoreIn(record[name]))));
  const [a, b, negative] = names.filter((name) => !scores.includes(name));
  return { a, b, negative, score: scores[0] };
}

function refuseColumns({ names }: Table<Role>, inputs: readonly string[]): never {
  const found =
    names.length > 1
      ? `Give --pair-fields two of: ${quoteAll(names)}.`
      : "Give a table with the columns a and b.";
  throw new InputError(`Found no pairs of texts in ${inputs.join(", ")}. ${found}`);
}
