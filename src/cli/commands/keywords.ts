import { type InputDocument, streamDocuments } from "../../io/documents.ts";
import type { Keyword } from "../../keywords/keyword.ts";
import { keywordOptions } from "../../keywords/options.ts";
import { batchCommand } from "../job.ts";

type Results = AsyncIterable<{ document: InputDocument; keywords: Keyword[] }>;

export const keywordsCommand = batchCommand({
  name: "keywords",
  schema: keywordOptions,
  async run({ inputs, reading, options, executor }) {
    const { keywordsOfEach } = await import("../../keywords/keywords.ts");
    const results = keywordsOfEach(streamDocuments(inputs, reading), options, executor);
    return { results: rowsOf(results), forReading: () => linesOf(results) };
  },
});

async function* rowsOf(results: Results) {
  for await (const { document, keywords } of results) {
    yield { document, data: { keywords }, cells: { keywords: keywords.map(({ text }) => text).join("; ") } };
  }
}

async function* linesOf(results: Results): AsyncGenerator<string> {
  const { section } = await import("../table.ts");
  for await (const { document, keywords } of results) {
    yield section([document.id, document.title].join(" "), [keywords.map(({ text }) => text).join(", ")]);
  }
}
