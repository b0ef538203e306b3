import { randomUUID } from "node:crypto";
import { constants, existsSync, rmSync } from "node:fs";
import { access, mkdir, readdir, readFile, realpath, writeFile } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { InputError } from "../core/errors.ts";
import { type Coded, message } from "../core/messages/message.ts";
import { fileError } from "../io/messages.ts";
import { isInside, statIfAny } from "./paths.ts";
import { renamePatiently } from "./rename.ts";

/** Marks a folder as one that we saved, and so may replace. */
const MARKER = "wenmai.json";
const OUR_FOLDER = /^(?:base|\d+_(?:Pooling|Dense|Normalize))$/;
const OUR_FILES = `${MARKER} model.safetensors config.json modules.json sentence_bert_config.json
  config_sentence_transformers.json tokenizer.json tokenizer_config.json special_tokens_map.json vocab.txt vocab.json
  merges.txt analysis.json documents.jsonl tables.json training.json training.safetensors .DS_Store`.split(
  /\s+/,
);

const isOurs = (path: string) =>
  path.split(sep).every((name) => OUR_FOLDER.test(name) || OUR_FILES.includes(name));

/** Refuses, before the work starts, a folder that cannot be written or holds anything but a saved model of this kind. */
export async function checkModelFolder(path: string, kind?: string): Promise<void> {
  if (typeof path !== "string" || path === "") throw new InputError("modelFolder.needed");
  const refuse = (...reason: Coded) =>
    new InputError("modelFolder.refused", { path, reason: message(...reason) });
  try {
    const target = await targetOf(path);
    if ((process.cwd() + sep).startsWith(join(target, sep))) throw refuse("modelFolder.working");
    const existing = await statIfAny(target);
    if (existing && !existing.isDirectory()) throw refuse("modelFolder.isFile");
    const names = existing ? await readdir(target) : [];
    if (names.length > 0 && !names.includes(MARKER)) throw refuse("modelFolder.notModel");

    if (names.length > 0) {
      const foreign = (await readdir(target, { recursive: true })).find((name) => !isOurs(name));
      if (foreign) throw refuse("modelFolder.wouldRemove", { file: foreign });
      const held = kindOf(await readFile(join(target, MARKER), "utf8"));
      if (held !== undefined && held !== kind) throw refuse("modelFolder.otherKind", { kind: held });
    }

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
  await checkModelFolder(path, kindOf(String(files[MARKER])));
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
      await writeFile(join(draft, name), content, { flush: true });
    }
    swapIn(draft, target, join(scratch, "old"));
  } catch (error) {
    throw fileError(error, "write", path);
  } finally {
    process.off("exit", discard);
    if (existsSync(scratch)) discard();
  }
}

/** Read without parsing, so that a damaged model can still be replaced. */
const kindOf = (manifest: string) => /"kind":\s*"(\w+)"/.exec(manifest)?.[1];

/** A link to a folder keeps pointing at the model. */
function targetOf(path: string): Promise<string> {
  return realpath(path).catch(() => resolve(path));
}

/** Synchronous, so that no signal handler can end the process between the two moves. */
function swapIn(draft: string, target: string, retired: string): void {
  const replacing = existsSync(target);
  if (replacing) renamePatiently(target, retired);
  try {
    renamePatiently(draft, target);
  } catch (error) {
    if (replacing) renamePatiently(retired, target);
    throw error;
  }
}
