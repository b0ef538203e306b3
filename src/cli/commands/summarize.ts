import { z } from "zod";
import { OptionError } from "../../core/options.ts";
import { type InputDocument, readDocuments, streamDocuments } from "../../io/documents.ts";
import type { KeySentence } from "../../summary/key-sentences.ts";
import { type SummaryOptions, summaryOptions } from "../../summary/options.ts";
import { encoderFlags, sampleOf, withEncoder } from "../encoder-flags.ts";
import { batchCommand } from "../job.ts";
import type { Presentation } from "../present.ts";

interface Result {
  readonly document: InputDocument;
  readonly sentences: readonly KeySentence[];
}

export const summarizeCommand = batchCommand({
  name: "summarize",
  schema: summaryOptions.extend({
    ...encoderFlags("compare sentences by the vectors of lsa, "),
    together: z.boolean().default(false).describe("make one summary of all documents"),
  }),
  async run({ inputs, reading, executor, options: { together, ...options } }) {
    if (together) {
      if (executor.isRemote) throw new OptionError("queue", "summary.queueTogether");
      const documents = await readDocuments(inputs, reading);
      return presentTogether(documents, await withEncoder(options, documents));
    }
    const { summarizeEach } = await import("../../summary/summarize.ts");
    const stream = streamDocuments(inputs, reading);
    const [sample, documents] = options.encoder ? await sampleOf(stream) : [[], stream];
    const results = summarizeEach(documents, await withEncoder(options, sample), executor);
    return { results: rowsOf(results), forReading: () => paragraphsOf(results) };
  },
});

async function presentTogether(documents: InputDocument[], options: SummaryOptions): Promise<Presentation> {
  const { summarizeTogether } = await import("../../summary/summarize.ts");
  const summary = await summarizeTogether(documents, options);
  const results = documents.map((document) => ({ document, sentences: [] as KeySentence[] }));
  for (const { document, id: _, ...sentence } of summary) results[document].sentences.push(sentence);
  return {
    overview: { summary },
    results: rowsOf(results),
    forReading: () => paragraphsOf(results.filter(({ sentences }) => sentences.length > 0)),
  };
}

async function* rowsOf(results: AsyncIterable<Result> | Result[]) {
  for await (const { document, sentences } of results) {
    yield { document, data: { sentences }, cells: { summary: sentences.map(({ text }) => text).join("\n") } };
  }
}

async function* paragraphsOf(results: AsyncIterable<Result> | Result[]): AsyncGenerator<string> {
  const { section } = await import("../table.ts");
  for await (const { document, sentences } of results) {
    yield section(
      [document.id, document.title].join(" "),
      sentences.map(({ text }) => text),
    );
  }
}
