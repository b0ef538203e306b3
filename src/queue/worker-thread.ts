import { deserialize, serialize } from "node:v8";
import { InputError } from "../core/errors.ts";
import { isFittedAnew } from "../encoders/encoder.ts";
import { kernelNamed } from "./kernels.ts";
import { loadCarried } from "./models.ts";
import { Recent } from "./recent.ts";
import type { CarriedModel } from "./transfer.ts";

const loaded = new Recent<object>();

/** Does one batch, from bytes to bytes, on one of a worker's threads. */
export async function doBatch(batch: {
  kernel: string;
  task: Uint8Array;
  model?: CarriedModel;
}): Promise<Uint8Array> {
  const run = await kernelNamed(batch.kernel);
  const task = deserialize(batch.task);
  // Any other name would be opened as a path on this machine.
  const encoder = task.settings?.encoder;
  if (encoder !== undefined && !isFittedAnew(encoder)) throw new InputError("worker.foreignEncoder");
  const runWith = async (model?: object) => serialize(await run({ ...task, model }, { threads: 1 }));
  if (!batch.model) return runWith();
  const { recipe, folder } = batch.model;
  return loaded.use(folder, () => loadCarried(recipe, folder), runWith);
}

export const batchKernel = { module: import.meta.url, run: doBatch };
