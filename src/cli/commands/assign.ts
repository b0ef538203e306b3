import { z } from "zod";
import { labelSizes } from "../../core/arrays.ts";
import { runOptions } from "../../core/options.ts";
import { runOf } from "../../core/run.ts";
import { readDocuments } from "../../io/documents.ts";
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
    const loaded = await loadTopics(folder, { ...run, cache: options.cache ?? true });
    if (options.update) await checkFolder(folder, [...inputs, out]);
    const documents = await readDocuments(inputs, { ...reading, corpus: true });
    const {
      model,
      newTopics,
      documents: assignments,
    } = options.update
      ? await updateTopics(loaded, documents, run)
      : { model: loaded, newTopics: undefined, documents: await assignTopics(loaded, documents, run) };
    if (newTopics) {
      await saveTopics(model, folder);
      for (const id of newTopics) run.onNote?.(`New topic ${id}: ${model.topics[id].label}`);
      if (newTopics.length === 0) run.onNote?.("There are no new topics.");
    }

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
