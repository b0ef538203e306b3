import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { labelSizes } from "../../core/arrays.ts";
import { runOptions } from "../../core/options.ts";
import { runOf } from "../../core/run.ts";
import { type InputDocument, readDocuments, streamDocuments } from "../../io/documents.ts";
import { lock } from "../../io/models/lock.ts";
import { checkSheetSize } from "../../io/output.ts";
import type { TopicModel, Verdict } from "../../topics/model/model.ts";
import { encoderFlags } from "../encoder-flags.ts";
import { checkFolder } from "../folder.ts";
import { batchCommand } from "../job.ts";
import type { Presentation } from "../present.ts";
import { assignmentRow, assignmentRows, topicTables } from "../topic-views.ts";

export const assignCommand = batchCommand({
  name: "assign",
  description: "give documents the topics of a saved model",
  model: "a folder from `wenmai topics --save`",
  schema: z.strictObject({
    update: z
      .boolean()
      .default(false)
      .describe("add the documents to the model, with any new topics among them"),
    encoder: z
      .string()
      .min(1)
      .optional()
      .meta({ title: "name", description: "where the model's encoder is now, if it has moved" }),
    cache: encoderFlags().cache,
    seed: runOptions.seed,
    threads: runOptions.threads,
  }),
  async run({ model: folder, inputs, reading, options, out, format, runner }) {
    const { loadTopics, saveTopics } = await import("../../topics/model/storage.ts");
    const run = runOf(options);
    const load = () => loadTopics(folder, { ...run, cache: options.cache ?? true, encoder: options.encoder });
    if (options.update) await checkFolder(folder, "topics", [...inputs, out]);

    if (options.update && existsSync(folder)) {
      const { updateTopics } = await import("../../topics/model/update.ts");
      const documents = await readDocuments(inputs, { ...reading, corpus: true });
      if (format === "xlsx") checkSheetSize(documents.length);
      // One at a time, or the later to finish would undo the other.
      const release = await lock(resolve(folder), run.signal);
      try {
        const {
          model,
          newTopics,
          documents: verdicts,
        } = await updateTopics(await load(), documents, run, runner);
        await saveTopics(model, folder);
        for (const id of newTopics) run.onNote?.(`New topic ${id}: ${model.topics[id].label}`);
        if (newTopics.length === 0) run.onNote?.("There are no new topics.");
        return withSizes(model, verdicts, documents, newTopics);
      } finally {
        await release();
      }
    }

    const { assignEach } = await import("../../topics/model/assign.ts");
    const model = await load();
    const assigned = assignEach(model, streamDocuments(inputs, { ...reading, corpus: true }), {
      ...run,
      runner,
    });
    if (format !== "json" && format !== "table")
      return { results: rowsOf(model, assigned), forReading: () => [] };
    // These two begin with the topics' sizes, and show no text.
    const [verdicts, documents]: [Verdict[], InputDocument[]] = [[], []];
    for await (const [document, verdict] of assigned) {
      verdicts.push(verdict);
      if (format === "json") documents.push(document);
    }
    return withSizes(model, verdicts, documents);
  },
});

async function* rowsOf({ topics }: TopicModel, assigned: AsyncIterable<[InputDocument, Verdict]>) {
  for await (const [document, verdict] of assigned) yield assignmentRow(topics, verdict, document);
}

function withSizes(
  model: TopicModel,
  verdicts: readonly Verdict[],
  documents: readonly InputDocument[],
  newTopics?: number[],
): Presentation {
  const sizes = labelSizes(verdicts.map(({ topic }) => topic));
  const topics = model.topics.map((topic) => ({
    ...topic,
    size: sizes[topic.id] ?? 0,
    modelSize: topic.size,
  }));
  return {
    overview: { topics, newTopics },
    results: assignmentRows(topics, verdicts, documents),
    forReading: () =>
      topicTables(
        topics.filter(({ size }) => size > 0),
        verdicts,
      ),
  };
}
