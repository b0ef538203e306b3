import { basename, resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { runOptions } from "../../core/options.ts";
import { runOf } from "../../core/run.ts";
import { encoderModel } from "../../encoders/options.ts";
import type { Table } from "../../io/tables/table.ts";
import { lock } from "../../models/lock.ts";
import { editTopics } from "../../topics/edit/edit.ts";
import { llmFlags, llmOf } from "../../topics/name/namer/options.ts";
import { recordsOf } from "../../topics/records.ts";
import { isAnalysis, type Topics } from "../../topics/source.ts";
import { loadSaved, loadTables } from "../../topics/storage/load.ts";
import { saveTopics, saveWithTables } from "../../topics/storage/save.ts";
import { analysisFlags, planAnalyses } from "../../topics/views/analyses.ts";
import { measureTopics } from "../../topics/views/measure-topics.ts";
import { editFlags, editInTable, editOf } from "../edit-flags.ts";
import { encoderFlags } from "../encoder-flags.ts";
import { textFlag } from "../flags.ts";
import { checkFolder } from "../folder.ts";
import { jobCommand } from "../job.ts";
import { checkShown, reportFlags, showAnalysis, showModel } from "../topic-output.ts";

const save = (source: Topics, tables: readonly Table[], folder: string) =>
  isAnalysis(source) ? saveWithTables(source, tables, folder) : saveTopics(source, folder);

function asksForViews(options: object): boolean {
  const defaults = analysisFlags.parse({});
  return Object.keys(analysisFlags.shape).some(
    (flag) => ![undefined, Reflect.get(defaults, flag)].includes(Reflect.get(options, flag)),
  );
}

export const editCommand = jobCommand({
  name: "edit",
  model: "a folder from `wenmai topics --save`",
  optionalInput: "the labelled table, with the topics that you corrected",
  schema: z.strictObject({
    ...editFlags.shape,
    save: textFlag("folder", "save the result here, and leave the first folder as it is"),
    saveModel: textFlag("folder", "also save the model without the documents"),
    encoder: textFlag("name", "where the model's encoder is now, if it has moved"),
    encoderModel,
    ...llmFlags,
    cache: encoderFlags().cache,
    ...analysisFlags.shape,
    ...reportFlags.shape,
    threads: runOptions.threads,
  }),
  async run({ model: folder, inputs, reading, read, options, out, format, checkFile }) {
    const {
      save: target = folder,
      saveModel,
      encoder,
      encoderModel,
      llm,
      llmModel,
      cache = true,
      report,
    } = options;
    const run = runOf(options);
    checkShown(options, { out, format });
    await checkFile(report);
    if (saveModel) await checkFolder(saveModel, "topics", [...inputs, folder, out, report]);

    // One edit at a time, or the later to finish would undo the other.
    const release = await lock(resolve(target), run.signal);
    try {
      const before = await loadSaved(folder, { ...run, encoder, encoderModel, cache });
      read.tables.push(...(await loadTables(folder)));
      const asked = editOf(options, before);
      if (asked && inputs.length > 0) throw new InputError("coding.tableAndEdit");
      const edit =
        asked ?? (await editInTable(before, inputs, reading, run)) ?? (llmOf(options) && { type: "name" });
      const isSaved = edit !== undefined || target !== folder;
      if (isSaved)
        await checkFolder(target, isAnalysis(before) ? "analysis" : "topics", [...inputs, out, report]);
      const plan = isAnalysis(before) ? planAnalyses(recordsOf(before.inputs), options, reading) : undefined;
      if (!plan && (asksForViews(options) || (format !== "json" && format !== "table")))
        throw new InputError("topics.needsDocuments");

      const { measure } = options;
      const measured = measure && isAnalysis(before) ? measureTopics(before, measure) : before;
      const after = edit ? await editTopics(measured, edit, { ...run, llm, llmModel, cache }) : measured;
      if (isSaved) await save(after, read.tables, target);
      if (saveModel) await saveTopics(after, saveModel);
      const showing = { ...options, title: basename(folder) };
      if (!isAnalysis(after)) return await showModel(after, showing);
      return await showAnalysis(after, (await plan?.analyze(after)) ?? {}, showing);
    } finally {
      await release();
    }
  },
});
