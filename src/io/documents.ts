import { Readable } from "node:stream";
import { InputError } from "../core/errors.ts";
import { message } from "../core/messages/message.ts";
import { parseOptions } from "../core/options.ts";
import { type NoteListener, notify } from "../core/run.ts";
import { type ReadContext, type ReadOptions, readOptionsWithContext } from "./options.ts";
import { proseDocuments } from "./prose/documents.ts";
import { gunzipped, nameOf, readBytes } from "./sources/bytes.ts";
import { FORMATS, formatOfPath } from "./sources/formats.ts";
import { listFiles, listMembers } from "./sources/inputs.ts";
import { findFormat } from "./sources/sniff.ts";
import type { Note } from "./sources/source.ts";
import { withPartition } from "./tables/partitions.ts";
import { type InputDocument, NamedFields, tableDocuments } from "./tables/records.ts";

export { type ReadContext, type ReadOptions, readOptions } from "./options.ts";
export { type InputDocument, NoTextField } from "./tables/records.ts";
export type { Table } from "./tables/table.ts";

/** Faults that show a file to hold no documents. Each is found before a first document could be. */
const NOT_DOCUMENTS = ["files.foreign", "files.empty", "tables.noTextField", "tables.sideTable"];
const README = /(?:read.?me|licen[cs]e|说明)[^/]*$/i;
const SKIPS_TOLD = 5;

interface InputFile {
  readonly path: string;
  /** Whether the user named it, and not only its folder. */
  readonly isNamed: boolean;
  /** For a file that was in a zip. */
  readonly data?: Buffer;
}

/** What the files of one call share. */
interface Reading {
  readonly options: ReadOptions & ReadContext;
  readonly note: Note;
  readonly named: NamedFields;
  readonly skipped: InputError[];
}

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
  const given = new Set([inputs].flat());
  const paths = await listFiles([inputs].flat(), options, options.onNote);
  const files = paths.map((path) => ({ path, isNamed: given.has(path) }));
  const [note, named, skipped] = [onceEach(options.onNote), new NamedFields(), [] as InputError[]];

  // Digits alone make no corpus, though they may be something to embed.
  const word = options.corpus ? /\p{L}/u : /\S/;
  let first: InputDocument | undefined;
  let hasWords = options.headings !== undefined;
  for await (const documents of readFiles(files, { options, note, named, skipped }, true)) {
    first ??= documents[0];
    hasWords ||= documents.some(({ title = "", text }) => word.test(title) || word.test(text));
    for (const document of documents) {
      options.signal?.throwIfAborted();
      yield document;
    }
  }
  named.check();
  const names = Array.from(given, nameOf);
  if (!first) throw skipped[0] ?? new InputError("files.noDocuments", { names });
  if (!hasWords) throw new InputError("files.noWords", { names, column: first.textField });
  if (skipped.length > SKIPS_TOLD) note(message("files.moreSkipped", { count: skipped.length }));
}

async function* readFiles(
  all: readonly InputFile[],
  reading: Reading,
  isAll: boolean,
): AsyncGenerator<InputDocument[]> {
  const { options, note, named, skipped } = reading;
  const files = withoutReadme(all, note);
  const isAlone = isAll && files.length === 1;
  const texts = files.filter(isText).map(({ path }) => path);
  const textsAround = texts.length > 1 && 2 * texts.length >= files.length ? texts : undefined;

  for (const { path, isNamed, data } of files) {
    const bytes = data ? gunzipped(Readable.from([data]), path) : readBytes(path, options.signal);
    try {
      const [format, source] = await findFormat(path, { name: nameOf(path), bytes, options, note }, isNamed);
      if (format === "zip") {
        if (data) throw new InputError("files.foreign", { name: path, kind: "archive" });
        const members = await listMembers(source);
        const inside = members.map((member) => ({ ...member, isNamed: members.length === 1 }));
        yield* readFiles(inside, reading, isAlone);
        continue;
      }
      const idOf = (number: number) => (isAlone ? number : `${path}:${number}`);
      const place = { path, isAlone, idOf, textsAround, named };
      const records = await (await FORMATS[format].records?.())?.(source);
      const isPartitioned = !isNamed || (format === "parquet" && !isAlone);
      const table = records && isPartitioned ? withPartition(records, path) : records;
      yield* table ? tableDocuments(table, source, place) : proseDocuments(format, source, place);
    } catch (error) {
      const maySkip = !isAlone && (!isNamed || textsAround);
      if (!(maySkip && error instanceof InputError && NOT_DOCUMENTS.includes(error.code))) throw error;
      if (skipped.push(error) <= SKIPS_TOLD) note(message("files.skipped", { reason: error.data }));
    } finally {
      await bytes.return(undefined);
    }
  }
}

const isText = ({ path }: InputFile) => !FORMATS[formatOfPath(path) ?? "csv"].records;

/** A data set comes with a README, which is no part of it. */
function withoutReadme(files: readonly InputFile[], note: Note): readonly InputFile[] {
  const texts = files.filter(isText);
  const areReadmes = texts.every(({ path, isNamed }) => !isNamed && README.test(path));
  if (!areReadmes || texts.length === 0 || texts.length === files.length) return files;
  note(message("files.readme", { names: texts.map(({ path }) => path) }));
  return files.filter((file) => !isText(file));
}

/** A folder of a thousand GBK files deserves one note, not a thousand. */
function onceEach(onNote?: NoteListener): Note {
  const told = new Set<string>();
  return (said, topic = JSON.stringify(said)) => {
    if (!told.has(topic)) notify({ onNote }, said);
    told.add(topic);
  };
}
