import { Readable } from "node:stream";
import { sum } from "../core/arrays.ts";
import { InputError } from "../core/errors.ts";
import { parseOptions } from "../core/options.ts";
import { type FormatName, type ReadContext, type ReadOptions, readOptionsWithContext } from "./options.ts";
import { readLines, readText } from "./prose/text.ts";
import { separateTitle } from "./prose/titles.ts";
import { nameOf, readBytes } from "./sources/bytes.ts";
import { FORMATS } from "./sources/formats.ts";
import { listFiles } from "./sources/inputs.ts";
import { checkDocumentLength } from "./sources/size-checks.ts";
import { findFormat } from "./sources/sniff.ts";
import type { Fields, Note, Source } from "./sources/source.ts";
import { type InputDocument, toDocuments } from "./tables/records.ts";

export { type ReadContext, type ReadOptions, readOptions } from "./options.ts";
export { type InputDocument, NoTextField } from "./tables/records.ts";

/** Reads every document of the given files, folders and `-` (standard input), in order. */
export async function readDocuments(
  inputs: string | readonly string[],
  options?: ReadOptions & ReadContext,
): Promise<InputDocument[]> {
  const documents: InputDocument[] = [];
  for await (const document of streamDocuments(inputs, options)) documents.push(document);
  return documents;
}

/** Like `readDocuments`, one at a time. JSON Lines, CSV, TSV and lines of text are read in flat memory. */
export async function* streamDocuments(
  inputs: string | readonly string[],
  options: ReadOptions & ReadContext = {},
): AsyncGenerator<InputDocument> {
  parseOptions(readOptionsWithContext, options);
  const note = onceEach(options.onNote);
  const given = [inputs].flat();
  const paths = await listFiles(given, options, note);
  const [named, corpus] = [new Set(given), options.corpus ?? false];
  let found = false;
  for (const path of paths) {
    const bytes = readBytes(path, options.signal);
    try {
      const file = { name: nameOf(path), bytes, options, note };
      const [format, source] = await findFormat(path, file, { corpus, isNamed: named.has(path) });
      for await (const document of await openFile(path, format, source, paths.length === 1, corpus)) {
        options.signal?.throwIfAborted();
        found = true;
        yield document;
      }
    } finally {
      await bytes.return(undefined);
    }
  }
  if (found) return;
  throw new InputError(
    `Found no documents in ${given.map(nameOf).join(", ") || "the input"}. ` +
      "Give text, Markdown, HTML, docx, PDF, CSV, TSV, JSON, JSON Lines, xlsx or Parquet files that are not empty.",
  );
}

async function openFile(
  path: string,
  name: FormatName,
  source: Source,
  alone: boolean,
  corpus: boolean,
): Promise<AsyncIterable<InputDocument> | InputDocument[]> {
  const defaultId = (number: number) => (alone ? number : `${path}:${number}`);
  const format = FORMATS[name];
  if (format.records) return toDocuments((await format.records())(source), source, defaultId);

  const { lines, title: keepTitle = true } = source.options;
  const inParts = lines || (corpus && alone);
  // Field options are meant for any tables among the inputs: a line or paragraph has no fields to choose from.
  const parts = (records: AsyncIterable<Fields>) =>
    toDocuments(records, { ...source, options: {} }, defaultId);
  const whole = (text: string, title?: string) =>
    alone && text.trim() === "" ? [] : [{ id: path, ...(title && { title }), text, fields: {} }];

  if (!format.prose) {
    if (!inParts) return whole(await readText(source));
    if (!lines) source.note(`Took each line of ${source.name} as a document.`);
    return parts(readLines(source));
  }

  const prose = await (await format.prose())(source);
  if (prose.whyBlank && alone) throw new InputError(prose.whyBlank);
  if (prose.whyBlank) source.note(prose.whyBlank);
  checkDocumentLength(sum(prose.paragraphs.map(({ length }) => length)), source.name, "Split it.");
  const { title, paragraphs } = separateTitle(prose, keepTitle);
  if (!inParts || paragraphs.length === 0) return whole(paragraphs.join("\n\n"), title);
  source.note(`Took each paragraph of ${alone ? source.name : "each formatted file"} as a document.`);
  return parts(Readable.from((title ? [title, ...paragraphs] : paragraphs).map((text) => ({ text }))));
}

/** A folder of a thousand GBK files deserves one note, not a thousand. */
function onceEach(onNote: ReadContext["onNote"]): Note {
  const told = new Set<string>();
  return (message, topic = message) => {
    if (!told.has(topic)) onNote?.(message);
    told.add(topic);
  };
}
