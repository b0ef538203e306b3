import { readdir, realpath, stat } from "node:fs/promises";
import { sep } from "node:path";
import { InputError } from "../../core/errors.ts";
import { message } from "../../core/messages/message.ts";
import { type NoteListener, notify } from "../../core/run.ts";
import { errorCode, fileError } from "../messages.ts";
import type { ReadOptions } from "../options.ts";
import { isStdin, readWhole } from "./bytes.ts";
import { formatOfPath } from "./formats.ts";
import type { Source } from "./source.ts";

/** Hidden files, Office lock files, the folder that macOS adds to archives, and Spark's marker. */
const IGNORED = /^(\.|~\$|__MACOSX$|_SUCCESS$)/;
/** With a space or a Chinese character, but no slash and no extension. */
const LIKE_A_SENTENCE = /^(?!.*(?:[/\\]|\.\w+$)).*[\s\p{sc=Han}]/su;

const byName = (a: string, b: string) => (a.normalize() < b.normalize() ? -1 : 1);
const isKnown = (path: string, options: ReadOptions) =>
  (options.inputFormat ?? formatOfPath(path)) !== undefined;

/** Replaces each folder among the inputs with the documents in it. */
export async function listFiles(
  inputs: readonly string[],
  options: ReadOptions,
  onNote?: NoteListener,
): Promise<string[]> {
  if (inputs.filter(isStdin).length > 1) throw new InputError("files.stdinTwice");
  const files: string[] = [];
  const skipped: string[] = [];
  for (const input of inputs) {
    try {
      if (isStdin(input) || !(await stat(input)).isDirectory()) {
        files.push(input);
        continue;
      }
      for await (const { path, isFile } of walk(input, new Set()))
        (isFile && isKnown(path, options) ? files : skipped).push(path);
    } catch (error) {
      if (["ENOENT", "ENAMETOOLONG"].includes(errorCode(error)) && LIKE_A_SENTENCE.test(input))
        throw new InputError("files.textForPath", { input });
      throw fileError(error, "read", (error as NodeJS.ErrnoException).path ?? input);
    }
  }
  if (skipped.length > 0) notify({ onNote }, unknownFormats(skipped));
  return files;
}

/** The documents in a zip, which is read as a folder is. */
export async function listMembers(source: Source): Promise<{ path: string; data: Buffer }[]> {
  const { name, options, note } = source;
  const skipped: string[] = [];
  const members = await (await import("./zip.ts")).openZip(await readWhole(source), name, (path) => {
    if (path.split("/").some((part) => part !== "." && IGNORED.test(part))) return false;
    if (!isKnown(path, options)) skipped.push(path);
    return isKnown(path, options);
  });
  if (skipped.length > 0) note(unknownFormats(skipped));
  return [...members]
    .sort(([a], [b]) => byName(a, b))
    .map(([path, data]) => ({ path: `${name}/${path}`, data }));
}

function unknownFormats(paths: readonly string[]) {
  return message("files.unknownFormats", { names: paths.slice(0, 3), count: paths.length });
}

/** Follows links, but enters no folder twice. Order and separators are the same on every platform. */
async function* walk(folder: string, seen: Set<string>): AsyncGenerator<{ path: string; isFile: boolean }> {
  const real = await realpath(folder);
  if (seen.has(real)) return;
  seen.add(real);

  const prefix = folder.replaceAll(sep, "/").replace(/\/*$/, "/");
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !IGNORED.test(name));
  entries.sort((a, b) => byName(a.name, b.name));
  for (const entry of entries) {
    const path = prefix + entry.name;
    const target = entry.isSymbolicLink() ? await stat(path).catch(() => entry) : entry;
    if (target.isDirectory()) yield* walk(path, seen);
    else yield { path, isFile: target.isFile() };
  }
}
