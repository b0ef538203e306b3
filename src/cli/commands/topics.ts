import { z } from "zod";
import { readDocuments } from "../../io/documents.ts";
import { readVectors } from "../../io/npy.ts";
import { topicOptions } from "../../topics/options.ts";
import type { TopicResult } from "../../topics/result.ts";
import { encoderFlags, withEncoder } from "../encoder-flags.ts";
import { jobCommand } from "../job.ts";

export const topicsCommand = jobCommand({
  name: "topics",
  description: "find and name the topics of some documents",
  schema: topicOptions.extend({
    ...encoderFlags("lsa (default), tfidf, "),
    vectors: z
      .string()
      .optional()
      .meta({ title: "file.npy", description: "your own vectors, a row a document" }),
  }),
  async run({ inputs, reading, options }) {
    const { fitTopics } = await import("../../topics/fit.ts");
    const documents = await readDocuments(inputs, { ...reading, corpus: true });
    const vectors = options.vectors === undefined ? undefined : await readVectors(options.vectors);
    const result = await fitTopics(documents, { ...(await withEncoder(options, documents)), vectors });
    return {
      overview: { topics: result.topics },
      results: result.documents.map(({ topic, confidence }, index) => {
        const data = { topic, topic_label: result.topics[topic]?.label ?? "", confidence };
        return { document: documents[index], data, cells: data };
      }),
      forReading: () => topicTable(result),
    };
  },
});

async function* topicTable({ topics, documents }: TopicResult): AsyncGenerator<string> {
  const { table } = await import("../table.ts");
  yield table(
    [
      { heading: "Topic" },
      { heading: "Size" },
      { heading: "Label", share: 2 },
      { heading: "Words and summary", share: 5 },
    ],
    topics.flatMap(({ id, size, label, words, summary }) => [
      [id, size, label, words.map(({ text }) => text).join(", ")],
      ...summary.slice(0, 1).map((sentence) => ["", "", "", `“${sentence}”`]),
    ]),
  );
  const unassigned = documents.filter(({ topic }) => topic < 0).length;
  const count = (number: number, noun: string) =>
    `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
  const rest = unassigned > 0 ? `, ${unassigned.toLocaleString("en")} of them without one` : "";
  yield `\n${count(topics.length, "topic")} in ${count(documents.length, "document")}${rest}.\n`;
}
