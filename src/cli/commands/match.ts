import { InputError } from "../../core/errors.ts";
import { OptionError } from "../../core/options.ts";
import { readDocuments } from "../../io/documents.ts";
import { nameOf } from "../../io/sources/bytes.ts";
import { checkOutput, type Row, writeRows, writeText } from "../../io/writers/output.ts";
import { jsonObject } from "../../io/writers/results.ts";
import { matchPairs } from "../../matching/match.ts";
import { matchOptions } from "../../matching/options.ts";
import { partsOfPair } from "../../matching/pairs.ts";
import type { PairMatch } from "../../matching/result.ts";
import { MOST_PAIRS } from "../../report/matching/data.ts";
import { type Context, documentCommand } from "../command.ts";
import { executorFlags, withExecutor } from "../executor.ts";
import { planReport, reportFlags } from "../match-report.ts";
import { explanation, pairLines } from "../match-views.ts";
import { type PairRow, pairFlags, readPairs } from "../pair-table.ts";
import { chooseOutput, outputFlags } from "../present.ts";

type Result = { pair: PairRow } & PairMatch;

export const matchCommand = documentCommand({
  name: "match",
  optionalInput: "the two articles; or use --docs and --pairs",
  schema: matchOptions.extend({
    ...pairFlags,
    ...reportFlags("write a page that shows the evidence"),
    ...executorFlags.shape,
  }),
  writing: outputFlags,
  async run(context, { writing, closeProgress }) {
    const {
      docs,
      pairs: file,
      pairFields,
      report,
      reportLanguage,
      queue,
      resume,
      ...options
    } = context.options;
    const { out, format } = chooseOutput(writing);
    const inputs = [...context.inputs, ...(docs ? [docs] : [])];
    if (report && options.evidence === false) throw new OptionError("report", "match.needsEvidence");
    if (pairFields && !file) throw new OptionError("pairFields", "match.needs", { other: "pairs" });
    const checkFile = async (path?: string) => {
      await context.checkFile(path);
      if (path && docs) await checkOutput(path, [docs], context.reading);
    };
    await checkFile(out);
    const writeReport = await planReport({ report, reportLanguage }, { ...context, inputs, out, checkFile });

    const documents =
      file && inputs.length > 0
        ? await readDocuments(inputs, { ...context.reading, corpus: true })
        : undefined;
    const pairs = file
      ? await readPairs(file, { documents, pairFields }, context.reading)
      : [await readTwo(inputs, context)];
    pairs.forEach(partsOfPair);

    const job = { name: "match", inputs: [...inputs, file ?? []].flat(), out, options, queue, resume };
    await withExecutor(job, async (executor) => {
      const shown: Result[] = [];
      async function* results() {
        for await (const result of matchPairs(pairs, options, executor)) {
          if (writeReport && shown.length <= MOST_PAIRS) shown.push(result);
          yield result;
        }
      }
      if (!out && process.stdout.isTTY) closeProgress();
      if (format === "table") await writeText(file ? pairLines(results()) : explanation(results()), out);
      else if (format === "json") await writeText(jsonObject("pairs", rowsOf(results(), true)), out);
      else await writeRows(rowsOf(results(), format === "jsonl"), format, out, context.reading);
      await writeReport?.(({ matchReport }, chosen) => matchReport(shown, chosen));
    });
  },
});

async function readTwo(inputs: readonly string[], { reading }: Context<unknown>): Promise<PairRow> {
  if (inputs.length === 0) throw new InputError("match.nameTwo");
  const documents = await readDocuments(inputs, reading);
  if (documents.length === 2) return { a: documents[0], b: documents[1], label: false, fields: {} };
  throw new InputError("match.notTwo", { count: documents.length, files: inputs.map(nameOf) });
}

async function* rowsOf(results: AsyncIterable<Result>, isNested: boolean): AsyncGenerator<Row> {
  for await (const { pair, score, match, ...evidence } of results) {
    const shared = evidence.concepts.filter(({ a, b }) => a.length > 0 && b.length > 0);
    const found = isNested
      ? { score, match, ...evidence }
      : {
          score,
          match,
          concepts: shared
            .flatMap(({ keywords }) => keywords)
            .slice(0, 10)
            .join("; "),
        };
    const carried = Object.entries(pair.fields).map(([name, value]) => [
      name === "a" || name === "b" || Object.hasOwn(found, name) ? `input_${name}` : name,
      value,
    ]);
    yield { a: pair.a.id, b: pair.b.id, ...Object.fromEntries(carried), ...found };
  }
}
