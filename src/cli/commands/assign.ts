import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { labelSizes } from "../../core/arrays.ts";
import { OptionError, runOptions } from "../../core/options.ts";
import { notify, runOf } from "../../core/run.ts";
import { type InputDocument, streamDocuments } from "../../io/documents.ts";
import { peek } from "../../io/sources/peek.ts";
import { checkSheetSize } from "../../io/writers/output.ts";
import { spool } from "../../io/writers/spool.ts";
import { lock } from "../../models/lock.ts";
import type { Verdict } from "../../topics/analysis.ts";
import { topicsOf } from "../../topics/assign/mentions.ts";
import type { TopicModel } from "../../topics/model.ts";
import { loadTopics } from "../../topics/storage/load.ts";
import { DOCUMENTS, saveTopics } from "../../topics/storage/save.ts";
import { assignmentRow, assignmentRows } from "../../topics/views/assignment-rows.ts";
import { encoderFlags } from "../encoder-flags.ts";
import { textFlag } from "../flags.ts";
import { checkFolder } from "../folder.ts";
import { holdCorpus } from "../hold-corpus.ts";
import { batchCommand } from "../job.ts";
import type { Presentation } from "../present.ts";
import { tablesOf } from "../topic-output.ts";

export const assignCommand = batchCommand({
  name: "assign",
  model: "a folder from `wenmai topics --save`",
  schema: z.strictObject({
    update: z
      .boolean()
      .default(false)
      .describe("add the documents to the model, with any new topics among them"),
    encoder: textFlag("name", "where the model's encoder is now, if it has moved"),
    encoderModel: encoderFlags().encoderModel,
    cache: encoderFlags().cache,
    seed: runOptions.seed,
    threads: runOptions.threads,
  }),
  async run({ model: folder, inputs, reading, options, out, format, executor }) {
    const run = runOf(options);
    const load = () =>
      loadTopics(folder, {
        ...run,
        cache: options.cache ?? true,
        encoder: options.encoder,
        encoderModel: options.encoderModel,
      });
    if (options.update && existsSync(join(folder, DOCUMENTS)))
      throw new OptionError("update", "topics.updatesAnalysis", { folder });
    if (options.update) await checkFolder(folder, "topics", [...inputs, out]);

    if (options.update && existsSync(folder)) {
      const { updateTopics } = await import("../../topics/assign/update.ts");
      const documents = await holdCorpus(inputs, reading);
      if (format === "xlsx") checkSheetSize(documents.length);
      // One at a time, or the later to finish would undo the other.
      const release = await lock(resolve(folder), run.signal);
      try {
        const {
          model,
          newTopics,
          documents: verdicts,
        } = await updateTopics(await load(), documents, run, executor);
        await saveTopics(model, folder);
        for (const id of newTopics) notify(run, "topics.added", { id, label: model.topics[id].label });
        if (newTopics.length === 0) notify(run, "topics.noneAdded");
        const tally = { documents: documents.length, sizes: labelSizes(verdicts.flatMap(topicsOf)) };
        return withSizes(model, tally, assignmentRows(model.topics, verdicts, documents), newTopics);
      } finally {
        await release();
      }
    }

    const { assignEach } = await import("../../topics/assign/assign.ts");
    const model = await load();
    const assigned = assignEach(model, streamDocuments(inputs, { ...reading, corpus: true }), {
      ...run,
      executor,
    });
    if (format !== "json" && format !== "table")
      return { results: rowsOf(model, assigned), forReading: () => [] };
    const { tally, again } = await countedFirst(assigned, format === "json");
    return withSizes(model, tally, rowsOf(model, again));
  },
});

type Assigned = AsyncIterable<[InputDocument, Verdict]>;

interface Tally {
  documents: number;
  /** By topic. */
  readonly sizes: number[];
}

const ROWS_PER_CHUNK = 1000;

/** JSON and the table begin with the topics' sizes. Until these are known, JSON's rows wait on disk, without their text. */
async function countedFirst(
  assigned: Assigned,
  keepsRows: boolean,
): Promise<{ tally: Tally; again: Assigned }> {
  const tally: Tally = { documents: 0, sizes: [] };
  async function* chunks() {
    const rows: [InputDocument, Verdict][] = [];
    for await (const [{ id, fields, textField }, verdict] of assigned) {
      tally.documents++;
      for (const topic of topicsOf(verdict)) tally.sizes[topic] = (tally.sizes[topic] ?? 0) + 1;
      if (keepsRows)
        rows.push([
          { id, text: "", fields: textField ? { ...fields, [textField]: "" } : fields, textField },
          verdict,
        ]);
      if (rows.length === ROWS_PER_CHUNK) yield Buffer.from(JSON.stringify(rows.splice(0)));
    }
    yield Buffer.from(JSON.stringify(rows));
  }
  const [, spooled] = await peek(spool(chunks()), 1);
  async function* again() {
    for await (const chunk of spooled) yield* JSON.parse(String(chunk));
  }
  return { tally, again: again() };
}

async function* rowsOf({ topics }: TopicModel, assigned: Assigned) {
  for await (const [document, verdict] of assigned) yield assignmentRow(topics, verdict, document);
}

function withSizes(
  model: TopicModel,
  tally: Tally,
  results: Presentation["results"],
  newTopics?: number[],
): Presentation {
  const topics = model.topics.map((topic) => ({
    ...topic,
    size: tally.sizes[topic.id] ?? 0,
    modelSize: topic.size,
  }));
  const found = topics.filter(({ size }) => size > 0);
  return { overview: { topics, newTopics }, results, forReading: () => tablesOf(found, tally) };
}
