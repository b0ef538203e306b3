/** Migrates a model folder of format 1. */
import { z } from "zod";
import { range } from "../../core/arrays.ts";
import { zeros } from "../../core/matrix.ts";
import { textOptions } from "../../core/options.ts";
import { readSettings } from "../../encoders/model-settings.ts";
import { MANIFEST, matrixReader } from "../../encoders/saved.ts";
import type { ModelFiles } from "../../models/model-files.ts";
import { NO_MEMORY, remember, shortened } from "../assign/memory.ts";
import { keyOf, type TopicModel } from "../model.ts";

const manifestSchema = z.object({
  topics: z
    .array(
      z.object({
        id: z.int(),
        size: z.int().min(0),
        label: z.string(),
        words: z.array(z.object({ text: z.string(), score: z.number() })),
      }),
    )
    .min(1),
  options: z.object(textOptions),
  documents: z.int().min(1),
  wordFloor: z.number(),
  floor: z.number().optional(),
  features: z.array(z.string()),
  digests: z.array(z.string().regex(/^[\w-]{8,}$/)),
});

/** Such a model judges by words alone, or by its encoder alone. Its own texts were scored otherwise, so all are pinned. */
export async function modelOfFormat1(files: ModelFiles): Promise<TopicModel> {
  const manifest = await readSettings(files, MANIFEST, manifestSchema);
  const { topics, features, documents, digests, floor, wordFloor } = manifest;
  const read = await matrixReader(files);
  const { data: verdicts } = read("verdicts", digests.length, 2);
  const sizes = topics.map(({ size }) => size);
  return {
    topics: topics.map(({ size, label, words }, id) => ({ id, key: keyOf(id), size, label, words })),
    keysUsed: topics.length,
    // It learnt from signatures and non-answers too, and may have topics of them.
    textOptions: { ...manifest.options, keepBoilerplate: true, learned: { words: [], plainWords: true } },
    space: { kind: "words", features, holders: read("holders", features.length, 1).data, documents },
    encoder: floor === undefined ? undefined : {},
    profiles:
      floor === undefined
        ? {
            centres: zeros(0, sizes.length),
            weights: read("weights", features.length, sizes.length),
            sizes,
            floor: wordFloor,
          }
        : { centres: read("centres", undefined, sizes.length), sizes, floor },
    owners: range(topics.length),
    memory: remember(
      { ...NO_MEMORY, digest: "sha256" },
      {
        digests: digests.map((digest) => shortened(Buffer.from(digest, "base64url"))),
        profiles: digests.map((_, row) => verdicts[2 * row]),
        confidences: digests.map((_, row) => verdicts[2 * row + 1]),
        pinned: digests.map(() => 1),
      },
    ),
  };
}
