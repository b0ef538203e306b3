import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { labelSizes } from "../../core/arrays.ts";
import { runOptions } from "../../core/options.ts";
import { runOf } from "../../core/run.ts";
import { readDocuments } from "../../io/documents.ts";
import { lock } from "../../io/models/lock.ts";
import { encoderFlags } from "../encoder-flags.ts";
import { checkFolder } from "../folder.ts";
import { jobCommand } from "../job.ts";
import { assignmentRows, topicTables } from "../topic-views.ts";

export const assignCommand = jobCommand({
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
  async run({ model: folder, inputs, reading, options, out }) {
    const [{ assignTopics }, { loadTopics, saveTopics }, { updateTopics }] = await Promise.all([
      import("../../topics/model/assign.ts"),
      import("../../topics/model/storage.ts"),
      import("../../topics/model/update.ts"),
    ]);
    const run = runOf(options);
    const load = () => loadTopics(folder, { ...run, cache: options.cache ?? true, encoder: options.encoder });
    if (options.update) await checkFolder(folder, "topics", [...inputs, out]);
    const documents = await readDocuments(inputs, { ...reading, corpus: true });

    async function assign() {
      const model = await load();
      return { model, newTopics: undefined, documents: await assignTopics(model, documents, run) };
    }
    // One at a time, or the later to finish would undo the other.
    async function update() {
      const release = await lock(resolve(folder), run.signal);
      try {
        const updated = await updateTopics(await load(), documents, run);
        await saveTopics(updated.model, folder);
        for (const id of updated.newTopics)
          run.onNote?.(`New topic ${id}: ${updated.model.topics[id].label}`);
        if (updated.newTopics.length === 0) run.onNote?.("There are no new topics.");
        return updated;
      } finally {
        await release();
      }
    }
    const {
      model,
      newTopics,
      documents: assignments,
    } = await (options.update && existsSync(folder) ? update() : assign());

    const sizes = labelSizes(assignments.map(({ topic }) => topic));
    const topics = model.topics.map((topic) => ({
      ...topic,
      size: sizes[topic.id] ?? 0,
      modelSize: topic.size,
    }));
    return {
      overview: { topics, newTopics },
      results: assignmentRows(topics, assignments, documents),
      forReading: () =>
        topicTables(
          topics.filter(({ size }) => size > 0),
          assignments,
        ),
    };
  },
});
