import type { Kernel } from "../compute/kernel.ts";
import { InputError } from "../core/errors.ts";

/** All that a worker will run, by the function's name. Nothing from the queue is ever taken for a module's path. */
const KERNELS = new Map<string, () => Promise<object>>([
  ["analyzeBatch", () => import("../text/corpus/corpus.ts")],
  ["assignPassages", () => import("../topics/assign/assign.ts")],
  ["assignTexts", () => import("../topics/assign/assign.ts")],
  ["cutPassages", () => import("../topics/passages.ts")],
  ["encodeTexts", () => import("../encoders/batches.ts")],
  ["extractBatch", () => import("../keywords/keywords.ts")],
  ["readArticles", () => import("../matching/events/read.ts")],
  ["scoreBatch", () => import("../matching/score.ts")],
  ["scoreBlock", () => import("../topics/assign/scorer.ts")],
  ["summarizeBatch", () => import("../summary/summarize.ts")],
]);

export async function kernelNamed(name: string): Promise<Kernel<unknown, unknown>["run"]> {
  const load = KERNELS.get(name);
  if (!load) throw new InputError("worker.unknownKernel");
  return Reflect.get(await load(), name);
}
