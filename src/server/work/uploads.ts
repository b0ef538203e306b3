import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { argmax } from "../../core/arrays.ts";
import { LIMITS } from "../../core/limits.ts";
import type { NoteListener } from "../../core/run.ts";
import { type InputDocument, NoTextField, streamDocuments } from "../../io/documents.ts";
import { errorCode } from "../../io/messages.ts";
import { listFiles } from "../../io/sources/inputs.ts";
import { findColumn } from "../../io/tables/field-names.ts";
import { isInside } from "../../models/paths.ts";
import { excerpt } from "../../report/excerpts.ts";
import { parseBody } from "../api/parse.ts";
import { type Reading, readingRequest } from "../api/requests.ts";
import type { Notice, Preview, Upload } from "../api/responses.ts";
import { BODY, FILES, SAVED } from "../folders.ts";
import { collectInto, notesOf } from "../notices.ts";
import { refusal } from "../refusal.ts";
import { savedFiles } from "./saved-analysis.ts";

const PREVIEW = { rows: 6, sample: 200, cellLength: 200 };

/** Turns a draft's multipart body into the files that it carries. */
export async function unpack({
  folder,
  type,
}: {
  folder: string;
  type: string;
}): Promise<Omit<Upload, "id">> {
  const form = await new Response(await readFile(join(folder, BODY)), { headers: { "Content-Type": type } })
    .formData()
    .catch(() => new FormData());
  await rm(join(folder, BODY));
  const files = [...form.values()].filter((part) => typeof part !== "string");
  if (files.length === 0) throw refusal(400, "server.noFiles");
  if (files.length > LIMITS.uploadFiles)
    throw refusal(413, "server.tooManyFiles", { files: files.length, most: LIMITS.uploadFiles });

  const given = await Promise.all(
    files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())] as const),
  );
  const saved = savedFiles(given);
  for (const [name, bytes] of saved ?? given)
    await writeInside(join(folder, saved ? SAVED : FILES), name, bytes);
  return { files: files.length, isAnalysis: saved !== undefined };
}

async function writeInside(folder: string, file: string, bytes: Uint8Array): Promise<void> {
  // A file called "-" would be taken for standard input.
  const name = file.replace(/[:\\]|^-$/g, "_");
  const badName = refusal(400, "server.badFileName", { file });
  if (!isInside(name)) throw badName;
  try {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), bytes, { flag: "wx" });
  } catch (error) {
    throw ["EEXIST", "ENOTDIR", "EISDIR", "ENAMETOOLONG", "EINVAL"].includes(errorCode(error))
      ? badName
      : error;
  }
}

/** Reads from within the upload, so that ids and messages name the user's files and no folder of the server's. */
export async function* readUpload(
  folder: string,
  reading: Partial<Reading>,
  onNote: NoteListener,
): AsyncGenerator<InputDocument> {
  const home = process.cwd();
  try {
    process.chdir(join(folder, FILES));
  } catch {
    throw refusal(404, "server.noUpload").of("upload");
  }
  try {
    let [documents, characters] = [0, 0];
    for await (const document of streamDocuments(await uploadedFiles(onNote), {
      ...reading,
      onNote,
      corpus: true,
    })) {
      characters += JSON.stringify(document.textField ? document.fields : document).length;
      if (++documents > LIMITS.jobDocuments || characters > LIMITS.jobCharacters)
        throw refusal(413, "server.uploadTooLarge", {
          documents: LIMITS.jobDocuments,
          characters: LIMITS.jobCharacters,
        });
      yield document;
    }
  } finally {
    process.chdir(home);
  }
}

/** Several files count as a folder: selecting all of one also picks up its pictures and lock files. */
async function uploadedFiles(onNote: (note: string) => void): Promise<string[]> {
  const names = (await readdir(".")).sort();
  if (names.length === 1) return names;
  const notes: string[] = [];
  const paths = await listFiles(["."], {}, (note) => notes.push(note.replaceAll('"./', '"')));
  // With no known extension among them, their content must tell.
  if (paths.length === 0) return names;
  for (const note of notes) onNote(note);
  return paths.map((path) => path.slice("./".length));
}

export async function preview({ folder, body }: { folder: string; body: Uint8Array }): Promise<Preview> {
  const reading = parseBody(readingRequest, body);
  try {
    return await previewOf(folder, reading);
  } catch (error) {
    if (!(error instanceof NoTextField)) throw error;
    const textField = await longestColumn(folder, reading, error.columns);
    return { ...(await previewOf(folder, { ...reading, textField })), isGuess: true };
  }
}

async function longestColumn(folder: string, reading: Reading, columns: readonly string[]): Promise<string> {
  const sample: InputDocument[] = [];
  for await (const document of readUpload(folder, { ...reading, textField: columns[0] }, () => {}))
    if (sample.push(document) === PREVIEW.sample) break;
  // A long category name counts once, however often it is repeated.
  const lengthOf = (column: string) =>
    [...new Set(sample.map(({ fields }) => cellOf(fields[column])))].join("").length;
  return columns[argmax(columns.map(lengthOf))];
}

async function previewOf(folder: string, reading: Reading): Promise<Preview> {
  const notes: Notice[] = [];
  const sample: InputDocument[] = [];
  let documents = 0;
  for await (const document of readUpload(folder, reading, collectInto(notes)))
    if (documents++ < PREVIEW.sample) sample.push(document);

  const isTable = sample.every(({ textField }) => textField !== undefined);
  const columns = isTable ? [...new Set(sample.flatMap(({ fields }) => Object.keys(fields)))] : [];
  const text = isTable ? sample[0].textField : undefined;
  const [title, date] = (["title", "date"] as const).map((role) => findColumn(columns, role, reading));
  const rows = sample
    .slice(0, PREVIEW.rows)
    .map((each) =>
      isTable ? columns.map((column) => each.fields[column]) : [each.id, each.title, each.text],
    )
    .map((row) => row.map((value) => excerpt(cellOf(value), PREVIEW.cellLength)));
  const roles = { text, title: reading.title && title !== text ? title : undefined, date };
  return { documents, columns, roles, isGuess: false, rows, ...notesOf(notes) };
}

const cellOf = (value: unknown) =>
  typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");

export const unpacking = { module: import.meta.url, run: unpack };
export const previewing = { module: import.meta.url, run: preview };
