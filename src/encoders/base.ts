/** How a saved model keeps the encoder that it is built on: a small one inside its folder, a large one by name. */
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { dot, type Matrix } from "../core/matrix.ts";
import { unitRows, valuesOf } from "../core/vectors.ts";
import type { ModelFiles } from "../models/model-files.ts";
import { type Encoder, PROBE } from "./encoder.ts";
import { readSettings } from "./model-settings.ts";
import { type Source, sourceSchema } from "./options.ts";
import { type Contents, isSavable, MANIFEST } from "./saved.ts";

export interface BaseLoader {
  fromFiles(files: ModelFiles): Promise<Encoder<Matrix>>;
  fromSource(source: Source): Promise<Encoder<Matrix>>;
}

const FOLDER = "base/";
const SAME_MODEL = 0.97;

const probeOf = async (encoder: Encoder) => valuesOf(unitRows(await encoder.encode([PROBE])), 0);

export async function savedBase(base: Encoder): Promise<{ settings: object; files: Contents }> {
  if (isSavable(base)) {
    const inside = Object.entries(await base.contents()).map(([path, content]) => [FOLDER + path, content]);
    return { settings: {}, files: Object.fromEntries(inside) };
  }
  if (!("source" in base)) throw new InputError("saved.ownEncoder");
  const probe = Array.from(await probeOf(base), (value) => Number(value.toFixed(4)));
  return { settings: { base: { source: base.source, probe } }, files: {} };
}

export async function loadBase(files: ModelFiles, loader: BaseLoader): Promise<Encoder<Matrix>> {
  const schema = z.object({
    base: z.object({ source: sourceSchema, probe: z.array(z.number()) }).optional(),
  });
  const { base } = await readSettings(files, MANIFEST, schema);
  if (!base) {
    return loader.fromFiles({
      name: files.name,
      find: (file) => files.find(FOLDER + file),
      json: (file) => files.json(FOLDER + file),
    });
  }
  const encoder = await loader.fromSource(base.source).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError("saved.needsBase", {
      model: files.name,
      base: base.source.name,
      reason: error.data,
    });
  });
  const [now, then] = [await probeOf(encoder), Float32Array.from(base.probe)];
  if (now.length === then.length && dot(now, then) >= SAME_MODEL * dot(then, then)) return encoder;
  throw new InputError("saved.baseChanged", { model: files.name, base: base.source.name });
}
