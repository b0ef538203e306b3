import { randomUUID } from "node:crypto";
import { constants, existsSync, renameSync, rmSync } from "node:fs";
import { access, mkdir, readdir, realpath, writeFile } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { InputError } from "../../core/errors.ts";
import { fileError } from "../messages.ts";
import { isInside, statIfAny } from "./paths.ts";

/** Marks a folder as one that we saved, and so may replace. */
const MARKER = "wenmai.json";

/** Refuses, before the work starts, a folder that cannot be written or holds something other than a saved model. */
export async function checkModelFolder(path: string): Promise<void> {
  const refuse = (reason: string) =>
    new InputError(`Cannot write ${path}: ${reason}. Name a new or empty folder.`);
  try {
    const target = await targetOf(path);
    if ((process.cwd() + sep).startsWith(join(target, sep))) throw refuse("it holds the working folder");
    const existing = await statIfAny(target);
    if (existing && !existing.isDirectory()) throw refuse("it is a file");
    const names = existing ? await readdir(target) : [];
    if (names.length > 0 && !names.includes(MARKER))
      throw refuse("it holds files that are not a saved model");

    let parent = dirname(target);
    while (!existsSync(parent) && parent !== dirname(parent)) parent = dirname(parent);
    // The trailing slash makes a file in place of the folder an error.
    await access(`${parent}/`, constants.W_OK);
  } catch (error) {
    throw fileError(error, "write", path);
  }
}

/** Saves a model, by file name. The folder appears whole or not at all, and an earlier model stays until then. */
export async function writeModelFolder(
  path: string,
  files: Readonly<Record<string, string | Buffer[]>>,
): Promise<void> {
  await checkModelFolder(path);
  const target = await targetOf(path);
  const scratch = join(dirname(target), `.wenmai-${randomUUID()}.tmp`);
  const draft = join(scratch, "new");
  const discard = () => rmSync(scratch, { recursive: true, force: true });
  process.once("exit", discard);
  try {
    await mkdir(draft, { recursive: true });
    for (const [name, content] of Object.entries(files)) {
      if (!isInside(name)) throw new Error(`${name} lies outside the model's folder.`);
      await mkdir(dirname(join(draft, name)), { recursive: true });
      await writeFile(join(draft, name), content);
    }
    swapIn(draft, target, join(scratch, "old"));
  } catch (error) {
    throw fileError(error, "write", path);
  } finally {
    process.off("exit", discard);
    if (existsSync(scratch)) discard();
  }
}

/** A link to a folder keeps pointing at the model. */
function targetOf(path: string): Promise<string> {
  return realpath(path).catch(() => resolve(path));
}

/** Synchronous, so that no signal handler can end the process between the two moves. */
function swapIn(draft: string, target: string, retired: string): void {
  const replacing = existsSync(target);
  if (replacing) renameSync(target, retired);
  try {
    renameSync(draft, target);
  } catch (error) {
    if (replacing) renameSync(retired, target);
    throw error;
  }
}
