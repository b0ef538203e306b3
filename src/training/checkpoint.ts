import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { Weights } from "../compute/gradients/network.ts";
import { InputError } from "../core/errors.ts";
import { readSettings } from "../encoders/model-settings.ts";
import type { Contents } from "../encoders/saved.ts";
import { openModel } from "../models/model-files.ts";
import { openCheckpoint, safetensorsBytes } from "../models/weights.ts";
import { checkModelFolder, writeModelFolder } from "../models/write-folder.ts";

const PLACE = "training.json";
const TENSORS = "training.safetensors";

const placeSchema = z.object({
  /** How many steps have been taken. */
  step: z.int().min(0),
  /** The mean loss of the first steps, and of the latest. */
  firstLoss: z.number(),
  recentLoss: z.number(),
  best: z.object({ step: z.int(), score: z.number() }).optional(),
});

/** How far a run has come. */
export type Place = z.output<typeof placeSchema>;

/** All that decides a run's result, under names that a message can show. */
export type Identity = Readonly<Record<string, string | number | undefined>>;

/** Where a run keeps its state: in a folder that is also a model, and can be used as one. */
export interface Checkpoints {
  readonly folder: string;
  /** The kind of model, as its manifest gives it. */
  readonly kind: string;
  readonly identity: Identity;
  contents(): Promise<Contents>;
}

export async function saveCheckpoint(
  { folder, identity, contents }: Checkpoints,
  place: Place,
  state: Weights,
) {
  await writeModelFolder(folder, {
    ...(await contents()),
    [PLACE]: JSON.stringify({ identity, ...place }),
    [TENSORS]: safetensorsBytes(state),
  });
}

/** Fills `state` from the checkpoint of this same run, if there is one, and returns its place. */
export async function restoreCheckpoint(
  { folder, kind, identity }: Checkpoints,
  state: Weights,
): Promise<Place | undefined> {
  await checkModelFolder(folder, kind);
  if (!existsSync(folder)) return undefined;
  if (!existsSync(join(folder, PLACE))) throw new InputError("checkpoint.missing", { folder });
  const saved = await readSettings(
    await openModel(folder),
    PLACE,
    placeSchema.extend({ identity: z.record(z.string(), z.union([z.string(), z.number()])) }),
  );
  const changes = Object.entries(identity).flatMap(([name, now]) => {
    const then = saved.identity[name];
    return then === now ? [] : typeof now === "number" ? `${name} (${then}, now ${now})` : name;
  });
  if (changes.length > 0) {
    throw new InputError("checkpoint.otherRun", { folder, step: saved.step, changes });
  }
  const tensors = await openCheckpoint(join(folder, TENSORS));
  for (const [name, { data }] of Object.entries(state)) {
    const stored = tensors.read(name).data;
    if (stored.length !== data.length) throw new InputError("checkpoint.damaged", { folder });
    data.set(stored);
  }
  return placeSchema.parse(saved);
}

/** Call it once the finished model is safe. */
export async function removeCheckpoint(folder: string): Promise<void> {
  if (existsSync(join(folder, PLACE))) await rm(folder, { recursive: true });
}
