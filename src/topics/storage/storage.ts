import { resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { parseOptions, runOptions, textOptions } from "../../core/options.ts";
import { loadBase, savedBase } from "../../encoders/base.ts";
import { baseLoader } from "../../encoders/load.ts";
import { readSettings } from "../../encoders/model-settings.ts";
import { loadOptions } from "../../encoders/options.ts";
import { contentsOf, inSpellingOrder, MANIFEST, matrixReader, savedKind } from "../../encoders/saved.ts";
import { openModel } from "../../models/model-files.ts";
import { writeModelFolder } from "../../models/write-folder.ts";
import { WordTable } from "../assign/word-table.ts";
import { type Knowledge, knowledgeOf, type TopicModel, type Topics } from "../model.ts";
import { roundedConfidence } from "../result.ts";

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
    .min(1)
    .refine((topics) => topics.every(({ id }, index) => id === index), "the ids are out of order"),
  options: z.object(textOptions),
  documents: z.int().min(1),
  wordFloor: z.number(),
  floor: z.number().optional(),
  features: z.array(z.string()),
  digests: z.array(z.string()),
});

const topicLoadOptions = z.strictObject({
  cache: loadOptions.shape.cache,
  offline: loadOptions.shape.offline,
  /** Where the encoder that the model was fitted with is now, if it has moved. */
  encoder: z.string().min(1).optional(),
  ...runOptions,
});

export type TopicLoadOptions = z.input<typeof topicLoadOptions>;

/** Writes a model, or a result's, to a folder that appears whole or not at all. */
export async function saveTopics(source: Topics, folder: string): Promise<void> {
  const { topics, options, words, space, seen } = await knowledgeOf(source);
  const { documents, holders, weights, floor: wordFloor } = words.counts;
  const { features, sorted } = inSpellingOrder(words.counts.features);
  const base = space && (await savedBase(space.encoder));
  const verdicts = Float32Array.from(
    [...seen.values()].flatMap(({ topic, confidence }) => [topic, confidence]),
  );
  const manifest = {
    topics,
    options,
    documents,
    wordFloor,
    floor: space?.floor,
    ...base?.settings,
    features,
    digests: [...seen.keys()],
  };
  const matrices = {
    weights: sorted(weights),
    holders: sorted({ rows: holders.length, cols: 1, data: holders }),
    verdicts: { rows: seen.size, cols: 2, data: verdicts },
    ...(space && { centres: space.sums }),
  };
  await writeModelFolder(folder, { ...contentsOf("topics", manifest, matrices), ...base?.files });
}

const origins = new WeakMap<object, { folder: string; encoder?: string }>();

/** Where a model was loaded from, if it is the very object that `loadTopics` returned. */
export const originOf = (model: object) => origins.get(model);

export async function loadTopics(folder: string, options: TopicLoadOptions = {}): Promise<TopicModel> {
  const settings = parseOptions(topicLoadOptions, options);
  // A full path is never taken for a name on the hub.
  const files = await openModel(resolve(folder), settings);
  if ((await savedKind(files)) !== "topics")
    throw new InputError(`${folder} holds no topics. Save some with \`wenmai topics --save\`.`);
  const {
    topics,
    options: text,
    documents,
    wordFloor,
    floor,
    features,
    digests,
  } = await readSettings(files, MANIFEST, manifestSchema);
  const read = await matrixReader(files);
  const holders = read("holders", features.length, 1).data;
  const { data: verdicts } = read("verdicts", digests.length, 2);
  const encoder =
    floor === undefined ? undefined : await loadBase(files, baseLoader(settings, settings.encoder));
  const model: Knowledge = {
    topics,
    options: text,
    words: new WordTable({
      features,
      documents,
      holders,
      floor: wordFloor,
      weights: read("weights", features.length, topics.length),
    }),
    space: encoder && {
      encoder,
      floor: floor ?? 0,
      sums: read("centres", encoder.dimensions, topics.length),
    },
    seen: new Map(
      digests.map((digest, row) => [
        digest,
        { topic: verdicts[2 * row], confidence: roundedConfidence(verdicts[2 * row + 1]) },
      ]),
    ),
  };
  origins.set(model, { folder: resolve(folder), encoder: settings.encoder });
  return model;
}
