import { basename } from "node:path";
import { z } from "zod";
import { OptionError } from "../../core/options.ts";
import { notify } from "../../core/run.ts";
import { readVectors } from "../../io/npy.ts";
import { readColumns } from "../../io/tables/columns.ts";
import { readWordList } from "../../io/word-list.ts";
import { checkSheetSize } from "../../io/writers/output.ts";
import { CODEBOOK_COLUMNS, codebookOf, splitWords } from "../../topics/coding/codebook.ts";
import { topicOptions } from "../../topics/options.ts";
import { speaksOfSeveral } from "../../topics/passages.ts";
import { analysisFlags, planAnalyses } from "../../topics/views/analyses.ts";
import { encoderFlags, withEncoder } from "../encoder-flags.ts";
import { listFlag, textFlag } from "../flags.ts";
import { checkFolder } from "../folder.ts";
import { holdCorpus } from "../hold-corpus.ts";
import { batchCommand } from "../job.ts";
import { checkShown, reportFlags, showAnalysis } from "../topic-output.ts";

export const topicsCommand = batchCommand({
  name: "topics",
  schema: topicOptions.extend({
    ...encoderFlags("lsa (default), tfidf, "),
    vectors: textFlag("file.npy", "your own vectors, a row a document"),
    where: listFlag("field=value", "analyse only such rows; also with !=, <, >, <= or >="),
    codebook: textFlag("file", "your own codes: a table with name, and optionally words and description"),
    seedWords: textFlag("file", "words that must get a topic: a line a topic, with commas"),
    ...analysisFlags.shape,
    save: textFlag("folder", "save a model for `wenmai assign`"),
    keepDocuments: z
      .boolean()
      .default(false)
      .describe("save the documents too, for `wenmai edit` and the app"),
    ...reportFlags.shape,
  }),
  async run({ inputs, reading, read, options: given, out, format, checkFile, executor }) {
    const { save, keepDocuments, report, reportLanguage, ...flags } = given;
    checkShown(given, { out, format });
    if (keepDocuments && !save)
      throw new OptionError("keepDocuments", "topics.needsOption", { other: "save" });
    await checkFile(report);
    if (save)
      await checkFolder(save, keepDocuments ? "analysis" : "topics", [...inputs, out, report, flags.vectors]);

    const documents = await holdCorpus(inputs, reading);
    if (format === "xlsx") checkSheetSize(documents.length);
    const { analyze, options } = planAnalyses(documents, flags, reading);
    const vectors = options.vectors === undefined ? undefined : await readVectors(options.vectors);
    const seedWords =
      options.seedWords === undefined ? undefined : (await readWordList(options.seedWords)).map(splitWords);
    const codebook = options.codebook === undefined ? undefined : await readCodebook(options.codebook);
    const { fitTopics } = await import("../../topics/fit.ts");
    const analysis = await fitTopics(
      documents,
      {
        ...(await withEncoder(options, documents)),
        cache: options.cache ?? true,
        vectors,
        seedWords,
        codebook,
      },
      executor,
    );
    if (!options.unit && !analysis.passages && !vectors && speaksOfSeveral(documents))
      notify(options, "topics.tryPassages");
    const analyses = await analyze(analysis);

    if (save) {
      const { saveTopics, saveWithTables } = await import("../../topics/storage/save.ts");
      await (keepDocuments ? saveWithTables(analysis, read.tables, save) : saveTopics(analysis, save));
    }
    const title = inputs.length === 1 && inputs[0] !== "-" ? basename(inputs[0]) : undefined;
    return showAnalysis(analysis, analyses, { ...given, title });
  },
});

const readCodebook = async (path: string) =>
  codebookOf((await readColumns([path], CODEBOOK_COLUMNS, { lines: true })).records);
