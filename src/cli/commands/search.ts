import { z } from "zod";
import type { InputDocument } from "../../io/documents.ts";
import { checkSheetSize } from "../../io/writers/output.ts";
import { type Match, search, searchOptions } from "../../search/search.ts";
import { fullTexts } from "../../text/document.ts";
import { encoderFlags, withEncoder } from "../encoder-flags.ts";
import { holdCorpus } from "../hold-corpus.ts";
import { jobCommand } from "../job.ts";

const EXCERPT_LENGTH = 160;

export const searchCommand = jobCommand({
  name: "search",
  schema: searchOptions.extend({
    query: z.string().trim().min(1).meta({ title: "text", description: "what to look for" }),
    ...encoderFlags("tfidf (default), lsa, "),
  }),
  async run({ inputs, reading, format, options: { query, top, ...options } }) {
    const documents = await holdCorpus(inputs, reading);
    if (format === "xlsx") checkSheetSize(documents.length);
    const all = await search(documents, query, {
      ...(await withEncoder(options, documents)),
      top: documents.length,
    });
    const matches = all.slice(0, searchOptions.shape.top.parse(top));
    const found = new Map(all.map(({ document, score }, index) => [document, { score, rank: index + 1 }]));
    return {
      overview: { matches },
      results: documents.map((document, index) => {
        const data = found.get(index) ?? { score: 0, rank: null };
        return { document, data, cells: data };
      }),
      forReading: () => matchTable(matches, documents),
    };
  },
});

async function* matchTable(
  matches: readonly Match[],
  documents: readonly InputDocument[],
): AsyncGenerator<string> {
  const { table } = await import("../table.ts");
  const excerpts = fullTexts(matches.map(({ document }) => documents[document])).map((text) =>
    text.length > EXCERPT_LENGTH ? `${[...text].slice(0, EXCERPT_LENGTH).join("")}…` : text,
  );
  yield matches.length === 0
    ? "Nothing matches.\n"
    : table(
        [{ heading: "Score" }, { heading: "Id", share: 1 }, { heading: "Text", share: 4 }],
        matches.map(({ id, score }, index) => [score.toFixed(3), id, excerpts[index]]),
      );
}
