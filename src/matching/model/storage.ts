import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import type { Matrix } from "../../core/matrix.ts";
import { OptionError, parseOptions, runOptions, wordListOptions } from "../../core/options.ts";
import { type RunOptions, runOf } from "../../core/run.ts";
import type { Encoder } from "../../encoders/encoder.ts";
import type { ModelFiles } from "../../models/model-files.ts";
import type { TextOptions } from "../../text/options.ts";
import { designOptions, type Matcher } from "./matcher.ts";
import { newWeights } from "./network.ts";

export type Level = "event" | "story";

const ENCODERS = ["wordVectors", "encoder"] as const;

/** Writes a matcher to a folder, which appears whole or not at all. */
export async function saveMatcher(matcher: Matcher, folder: string): Promise<void> {
  const [{ contentsOf }, { savedBase }, { writeModelFolder }] = await Promise.all([
    import("../../encoders/saved.ts"),
    import("../../encoders/base.ts"),
    import("../../models/write-folder.ts"),
  ]);
  const { design, stopWords, dictionary, weights } = matcher;
  const settings: Record<string, unknown> = { design, stopWords, dictionary };
  const files: Record<string, string | Buffer[]> = {};
  for (const role of ENCODERS) {
    if (!matcher[role]) continue;
    const saved = await savedBase(matcher[role]);
    settings[role] = saved.settings;
    for (const [path, content] of Object.entries(saved.files)) files[`${role}/${path}`] = content;
  }
  const matrices = Object.entries(weights).map(([name, { shape, data }]) => [
    name,
    { rows: shape[0], cols: shape[1] ?? 1, data },
  ]);
  await writeModelFolder(folder, {
    ...contentsOf("matcher", settings, Object.fromEntries(matrices)),
    ...files,
  });
}

const manifest = z.object({
  // The first release had neither of these parts.
  design: designOptions.extend({ focus: z.boolean().default(false), meaning: z.boolean().default(false) }),
  wordVectors: z.looseObject({}).optional(),
  encoder: z.looseObject({}).optional(),
  ...wordListOptions,
});

export async function loadMatcher(folder: string, options: RunOptions = {}): Promise<Matcher> {
  const run = parseOptions(z.strictObject(runOptions), options);
  const [{ MANIFEST, matrixReader, savedKind }, { readSettings }, { openModel }] = await Promise.all([
    import("../../encoders/saved.ts"),
    import("../../encoders/model-settings.ts"),
    import("../../models/model-files.ts"),
  ]);
  const files = await openModel(resolve(folder), run);
  if ((await savedKind(files)) !== "matcher") throw new InputError("match.notMatcher", { file: folder });
  const { wordVectors, encoder, ...settings } = await readSettings(files, MANIFEST, manifest);

  async function loadPart(role: string, saved: object): Promise<Encoder<Matrix>> {
    const [{ loadBase }, { baseLoader }] = await Promise.all([
      import("../../encoders/base.ts"),
      import("../../encoders/load.ts"),
    ]);
    const part: ModelFiles = {
      name: files.name,
      find: (file) => files.find(`${role}/${file}`),
      json: async (file) => (file === MANIFEST ? saved : files.json(`${role}/${file}`)),
    };
    return loadBase(part, baseLoader({ ...run, cache: false }));
  }

  const reader = {
    ...settings,
    ...(wordVectors && { wordVectors: await loadPart("wordVectors", wordVectors) }),
    ...(encoder && { encoder: await loadPart("encoder", encoder) }),
  };
  const read = await matrixReader(files);
  const weights = newWeights(reader, 0, read("hidden.bias").rows);
  for (const [name, { shape, data }] of Object.entries(weights))
    data.set(read(name, shape[0], shape[1] ?? 1).data);
  return { ...reader, weights };
}

const builtIn: Partial<Record<Level, Promise<Matcher>>> = {};

/** The matcher that a job's options ask for. */
export async function chooseMatcher(
  options: { level?: Level; model?: string | Matcher } & TextOptions & RunOptions,
): Promise<Matcher> {
  const { level = "event", model, stopWords, dictionary } = options;
  if (model === undefined) {
    builtIn[level] ??= loadMatcher(fileURLToPath(new URL(`../../../models/${level}`, import.meta.url)));
    return { ...(await builtIn[level]), stopWords, dictionary };
  }
  const stray = (["level", "stopWords", "dictionary"] as const).find(
    (option) => options[option] !== undefined,
  );
  if (stray) throw new OptionError(stray, "match.withOwnModel");
  return typeof model === "string" ? loadMatcher(model, runOf(options)) : model;
}
