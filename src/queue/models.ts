/** A loaded model as files that can be named by their digest, carried to another machine and loaded there. */
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join, posix } from "node:path";
import { deserialize, serialize } from "node:v8";
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { loadEncoder } from "../encoders/load.ts";
import { type Source, sourceSchema } from "../encoders/options.ts";
import { MANIFEST } from "../encoders/saved.ts";
import { openModel, readModelText } from "../models/model-files.ts";
import { isInside, statIfAny, WEIGHT_FILES } from "../models/paths.ts";
import { isServerUrl } from "../models/server/address.ts";
import { unzippedModel } from "../models/zip.ts";
import type { TopicModel } from "../topics/model.ts";
import { loadTopics } from "../topics/storage/load.ts";
import { modelContents } from "../topics/storage/save.ts";

const CHUNK_BYTES = 1 << 22;
/** The model's own file or folder, among those carried. */
const ROOT = "model";
/** Where a model that is built on a named encoder has that encoder, once carried. */
const NAMED_BASE = "named-base";

/** Ends the path of what stands for a server among the files, so that it counts in the digest. */
const SERVER = ".server";

/** Only what a model is made of leaves the machine, whatever else its folder holds. */
const SETTINGS_FILE =
  /^(?:(?:[\w-]+_)?config(?:_\w+)?|modules|tokenizer|vocab|added_tokens|special_tokens_map|wenmai)\.json$|^(?:vocab|merges)\.txt$/;
/** Where a saved model keeps a small encoder that it is built on. */
const OWN_BASE = "base";

export const recipeSchema = z.object({
  kind: z.enum(["encoder", "topics", "data"]),
  options: sourceSchema.omit({ name: true }),
  files: z.array(z.object({ path: z.string().refine(isInside), sha256: z.hex(), chunks: z.int() })),
});

export type Recipe = z.output<typeof recipeSchema>;

type Content = () => Iterable<Buffer> | AsyncIterable<Buffer>;

export interface Parcel {
  /** Equal for equal files and options, wherever they lie. */
  readonly digest: string;
  readonly recipe: Recipe;
  /** For each of the recipe's files. */
  readonly contents: readonly Content[];
  /** Whether its encoder is a server. Only the machine that named one may call it. */
  readonly usesServer: boolean;
}

export const digestOfRecipe = (text: string) => createHash("sha256").update(text).digest("hex");

const parcels = new WeakMap<object, Promise<Parcel>>();

export function parcelOf(model: object): Promise<Parcel> {
  const parcel = parcels.get(model) ?? pack(model);
  parcels.set(model, parcel);
  return parcel;
}

async function pack(model: object): Promise<Parcel> {
  const { kind, options = {}, contents } = await describe(model);
  const files: Recipe["files"] = [];
  for (const [path, content] of contents) {
    const hash = createHash("sha256");
    let chunks = 0;
    for await (const chunk of content()) {
      hash.update(chunk);
      chunks++;
    }
    files.push({ path, sha256: hash.digest("hex"), chunks });
  }
  const recipe = { kind, options, files };
  return {
    digest: digestOfRecipe(JSON.stringify(recipe)),
    recipe,
    contents: contents.map(([, each]) => each),
    usesServer: contents.some(([path]) => path.endsWith(SERVER)),
  };
}

type Files = [path: string, content: Content][];

async function describe(model: object): Promise<Partial<Recipe> & { kind: Recipe["kind"]; contents: Files }> {
  if ("owners" in model) return { kind: "topics", contents: await topicFiles(model as TopicModel) };
  if ("source" in model) {
    const { name, ...options } = model.source as Source;
    const contents = await filesOf(name, ROOT);
    if ("fingerprint" in model) contents.push(["fingerprint", heldContent([serialize(model.fingerprint)])]);
    return { kind: "encoder", options, contents };
  }
  return { kind: "data", contents: [[ROOT, heldContent([serialize(model)])]] };
}

/** The files that saving would write, and those of any encoder that they name. */
async function topicFiles(model: TopicModel): Promise<Files> {
  const files: Files = [];
  for (const [path, content] of Object.entries(await modelContents(model))) {
    files.push([
      `${ROOT}/${path}`,
      heldContent(typeof content === "string" ? [Buffer.from(content)] : content),
    ]);
    const base = basename(path) === MANIFEST && JSON.parse(String(content)).base?.source.name;
    if (base) files.push(...(await filesOf(base, posix.join(ROOT, posix.dirname(path), NAMED_BASE))));
  }
  return files;
}

const heldContent = (pieces: readonly Buffer[]) =>
  function* () {
    for (const bytes of pieces)
      for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
  };

const fileContent = (path: string) => () => createReadStream(path, { highWaterMark: CHUNK_BYTES });

/** The files of a model of any name, and of those that it is built on, each under its path below `place`. */
async function filesOf(name: string, place: string): Promise<Files> {
  if (isServerUrl(name)) return [[place + SERVER, heldContent([Buffer.from(name)])]];
  const unzipped = await unzippedModel(name);
  if (unzipped) return filesOf(unzipped, place);
  const local = await statIfAny(name);
  if (local?.isFile()) return [[place, fileContent(name)]];
  // A pipe has been drained by now, so every model from one would have the same digest.
  if (local && !local.isDirectory()) throw new InputError("queue.fromPipe", { model: name });
  const folder = local ? name : await hubFolder(name);
  const entries = (await readdir(folder)).sort();
  const json = async (file: string) =>
    entries.includes(file) && JSON.parse(await readModelText(join(folder, file)));
  const weights = WEIGHT_FILES.find((file) => entries.includes(file));
  const files: Files = entries
    .filter((entry) => SETTINGS_FILE.test(entry) || entry === weights)
    .map((entry) => [`${place}/${entry}`, fileContent(join(folder, entry))]);

  const modules: { path?: string }[] = (await json("modules.json")) || [];
  for (const part of [OWN_BASE, ...modules.map(({ path = "" }) => posix.join(path, "."))]) {
    const isPart = isInside(part) && (await statIfAny(join(folder, part)))?.isDirectory();
    if (isPart) files.push(...(await filesOf(join(folder, part), `${place}/${part}`)));
  }
  const base = (await json(MANIFEST)).base?.source.name;
  return base ? [...files, ...(await filesOf(base, `${place}/${NAMED_BASE}`))] : files;
}

/** The model has been loaded, so its files are in the cache. */
async function hubFolder(name: string): Promise<string> {
  const files = await openModel(name);
  return dirname((await files.find("config.json")) ?? (await files.find(MANIFEST)) ?? name);
}

/** Points each carried manifest at the carried copy of its encoder, so that a worker reads no other path. */
export async function relink({ files }: Recipe, folder: string): Promise<void> {
  for (const path of files.map((file) => join(folder, file.path))) {
    const manifest = basename(path) === MANIFEST && JSON.parse(await readModelText(path));
    if (!manifest?.base) continue;
    manifest.base.source.name = join(dirname(path), NAMED_BASE);
    await writeFile(path, JSON.stringify(manifest));
  }
}

/** Loads a carried model for one thread's use. */
export async function loadCarried({ kind, options }: Recipe, folder: string): Promise<object> {
  const root = join(folder, ROOT);
  if (kind === "data") return deserialize(await readFile(root));
  return kind === "topics"
    ? loadTopics(root, { threads: 1 })
    : loadEncoder(root, { ...options, threads: 1, offline: true });
}
