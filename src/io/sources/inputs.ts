import { readdir, realpath, stat } from "node:fs/promises";
import { sep } from "node:path";
import { InputError } from "../../core/errors.ts";
import { errorCode, fileError, quoteAll } from "../messages.ts";
import type { ReadOptions } from "../options.ts";
import { isStdin } from "./bytes.ts";
import { formatOfPath } from "./formats.ts";
import type { Note } from "./source.ts";

/** Hidden files, Office lock files and the folder that macOS adds to archives. */
const IGNORED = /^(\.|~\$|__MACOSX$)/;
/** With a space or a Chinese character, but no slash and no extension. */
const LIKE_A_SENTENCE = /^(?!.*(?:[/\\]|\.\w+$)).*[\s\p{sc=Han}]/su;

/** Replaces each folder among the inputs with the documents in it. */
export async function listFiles(
  inputs: readonly string[],
  options: ReadOptions,
  note: Note,
): Promise<string[]> {
  if (inputs.filter(isStdin).length > 1)
    throw new InputError("Standard input can be read only once. Give - once.");
  const files: string[] = [];
  const skipped: string[] = [];
  for (const input of inputs) {
    try {
      if (isStdin(input) || !(await stat(input)).isDirectory()) {
        files.push(input);
        continue;
      }
      for await (const { path, isFile } of walk(input, new Set())) {
        const readable = isFile && (options.inputFormat ?? formatOfPath(path)) !== undefined;
        (readable ? files : skipped).push(path);
      }
    } catch (error) {
      if (["ENOENT", "ENAMETOOLONG"].includes(errorCode(error)) && LIKE_A_SENTENCE.test(input)) {
        throw new InputError(
          `Cannot read ${quoteAll([input])}: no such file or folder. If it is the text itself, pipe it in and give - as the input.`,
        );
      }
      throw fileError(error, "read", (error as NodeJS.ErrnoException).path ?? input);
    }
  }
  if (skipped.length > 0) {
    note(`Skipped files of no known format: ${quoteAll(skipped, 3)}. --input-format reads every file.`);
  }
  return files;
}

/** Follows links, but enters no folder twice. Order and separators are the same on every platform. */
async function* walk(folder: string, seen: Set<string>): AsyncGenerator<{ path: string; isFile: boolean }> {
  const real = await realpath(folder);
  if (seen.has(real)) return;
  seen.add(real);

  const prefix = folder.replaceAll(sep, "/").replace(/\/*$/, "/");
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !IGNORED.test(name));
  entries.sort((a, b) => (a.name.normalize() < b.name.normalize() ? -1 : 1));
  for (const entry of entries) {
    const path = prefix + entry.name;
    const target = entry.isSymbolicLink() ? await stat(path).catch(() => entry) : entry;
    if (target.isDirectory()) yield* walk(path, seen);
    else yield { path, isFile: target.isFile() };
  }
}
