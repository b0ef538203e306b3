import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { LIMITS } from "../../core/limits.ts";
import { type NoteListener, notify } from "../../core/run.ts";
import { type InputDocument, type ReadContext, streamDocuments, type Table } from "../../io/documents.ts";
import { errorCode } from "../../io/messages.ts";
import { listFiles } from "../../io/sources/inputs.ts";
import { isInside } from "../../models/paths.ts";
import type { Reading } from "../api/requests.ts";
import { BODY, FILES, SAVED } from "../folders.ts";
import { refusal } from "../refusal.ts";
import { savedFiles } from "./saved-analysis.ts";

/** Turns a draft's multipart body into the files that it carries. */
export async function unpack({ folder, type }: { folder: string; type: string }) {
  const form = await new Response(await readFile(join(folder, BODY)), { headers: { "Content-Type": type } })
    .formData()
    .catch(() => new FormData());
  await rm(join(folder, BODY));
  const files = [...form.values()].filter((part) => typeof part !== "string");
  if (files.length === 0) throw refusal(400, "server.noFiles");
  if (files.length > LIMITS.uploadFiles)
    throw refusal(413, "server.tooManyFiles", { files: files.length, most: LIMITS.uploadFiles });

  const given = await Promise.all(
    files.map(async (file) => [file.name, Buffer.from(await file.arrayBuffer())] as const),
  );
  const saved = await savedFiles(given);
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

/** What was read. A writer needs the tables and the workbook to give the cells back as they came. */
export interface Content {
  readonly documents: InputDocument[];
  readonly tables: Table[];
  workbook?: Uint8Array;
}

/** Reads from within the upload, so that ids and messages name the user's files and no folder of the server's. */
export async function readUpload(folder: string, options: Partial<Reading> & ReadContext): Promise<Content> {
  const home = process.cwd();
  try {
    process.chdir(join(folder, FILES));
  } catch {
    throw refusal(404, "server.noUpload").of("upload");
  }
  const content: Content = { documents: [], tables: [] };
  const onTable = (table: Table, workbook?: Uint8Array) => {
    content.tables.push(table);
    content.workbook = workbook;
  };
  const most = { documents: LIMITS.jobDocuments, characters: LIMITS.jobCharacters };
  let characters = 0;
  try {
    const files = await uploadedFiles(options.onNote);
    for await (const document of streamDocuments(files, { ...options, onTable, corpus: true })) {
      characters += JSON.stringify(document.textField ? document.fields : document).length;
      if (content.documents.push(document) > most.documents || characters > most.characters)
        throw refusal(413, "server.uploadTooLarge", most);
    }
    return content;
  } finally {
    process.chdir(home);
  }
}

/** Several files count as a folder: selecting all of one also picks up its pictures and lock files. */
async function uploadedFiles(onNote?: NoteListener): Promise<string[]> {
  const names = (await readdir(".")).sort();
  if (names.length === 1) return names;
  const inUpload = (path: string) => path.slice("./".length);
  const paths = await listFiles(["."], {}, (_, skipped) => {
    const { names, count } = Object(skipped?.params);
    notify({ onNote }, "files.unknownFormats", { names: names.map(inUpload), count });
  });
  // With no known extension among them, their content must tell.
  return paths.length === 0 ? names : paths.map(inUpload);
}

export const unpacking = { module: import.meta.url, run: unpack };
