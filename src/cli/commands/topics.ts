import { basename, resolve } from "node:path";
import { z } from "zod";
import { OptionError } from "../../core/options.ts";
import { runOf } from "../../core/run.ts";
import { readVectors } from "../../io/vectors/npy.ts";
import { readWordList } from "../../io/word-list.ts";
import { checkSheetSize, writeText } from "../../io/writers/output.ts";
import { topicOptions } from "../../topics/options.ts";
import { analysisFlags, planAnalyses } from "../../topics/views/analyses.ts";
import { assignmentRows } from "../../topics/views/assignment-rows.ts";
import { encoderFlags, withEncoder } from "../encoder-flags.ts";
import { textFlag } from "../flags.ts";
import { checkFolder } from "../folder.ts";
import { holdCorpus } from "../hold-corpus.ts";
import { batchCommand } from "../job.ts";
import { topicTables } from "../topic-views.ts";

export const topicsCommand = batchCommand({
  name: "topics",
  schema: topicOptions.extend({
    ...encoderFlags("lsa (default), tfidf, "),
    vectors: textFlag("file.npy", "your own vectors, a row a document"),
    seedWords: textFlag("file", "words that must get a topic: a line a topic, with commas"),
    ...analysisFlags.shape,
    save: textFlag("folder", "save a model for `wenmai assign`"),
    report: textFlag("file.html", "write a page for exploring the topics"),
    reportLanguage: z.enum(["en", "zh"]).optional().describe("of the report (default: that of the topics)"),
  }),
  async run({
    inputs,
    reading,
    options: { save, report, reportLanguage, ...flags },
    out,
    format,
    checkFile,
    executor,
  }) {
    const reported = report ? [] : (["by", "period"] as const);
    const unseen = (["evaluate", "labelField", ...reported] as const).find((flag) => flags[flag]);
    if (unseen && format !== "json" && format !== "table") {
      throw new OptionError(
        unseen,
        `has no place in ${format}, which is a row a document. Use --format json or table.`,
      );
    }
    if (reportLanguage && !report) throw new OptionError("reportLanguage", "needs --report.");
    if (report && out && resolve(report) === resolve(out))
      throw new OptionError("report", "cannot be the same file as --out.");
    await checkFile(report);
    if (save) await checkFolder(save, "topics", [...inputs, out, report, flags.vectors]);

    const documents = await holdCorpus(inputs, reading);
    if (format === "xlsx") checkSheetSize(documents.length);
    const { analyze, options } = planAnalyses(documents, flags, reading);
    const vectors = options.vectors === undefined ? undefined : await readVectors(options.vectors);
    const seedWords =
      options.seedWords === undefined ? undefined : (await readWordList(options.seedWords)).map(splitWords);
    const { fitTopics } = await import("../../topics/fit.ts");
    const result = await fitTopics(
      documents,
      {
        ...(await withEncoder(options, documents)),
        vectors,
        seedWords,
      },
      executor,
    );
    const analyses = await analyze(result);

    if (save) await (await import("../../topics/storage/storage.ts")).saveTopics(result, save);
    if (report) {
      const { topicReport } = await import("../../report/report.ts");
      const title = inputs.length === 1 && inputs[0] !== "-" ? basename(inputs[0]) : undefined;
      await writeText(
        [
          await topicReport(result, {
            title,
            language: reportLanguage,
            trends: analyses.trends,
            groups: analyses.groups,
            ...runOf(options),
          }),
        ],
        report,
      );
    }
    return {
      overview: { topics: result.topics, ...analyses },
      results: assignmentRows(result.topics, result.documents, documents),
      forReading: () => topicTables(result.topics, documents.length, analyses),
    };
  },
});

const splitWords = (line: string) => line.split(/[,，、;；]/).flatMap((word) => word.trim() || []);
