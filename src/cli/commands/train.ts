import { Command } from "commander";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { runOptions } from "../../core/options.ts";
import { notify, runOf } from "../../core/run.ts";
import type { Encoder } from "../../encoders/encoder.ts";
import type { LsaOptions } from "../../encoders/lsa.ts";
import type { ReadContext } from "../../io/documents.ts";
import { trainingOptions } from "../../training/options.ts";
import { type Context, documentCommand } from "../command.ts";
import { encoderFlags, fixedEncoder } from "../encoder-flags.ts";
import { asEncoder, checkFolder, outFolder } from "../folder.ts";
import { type ColumnFlags, columnFlags } from "../training-columns.ts";
import { devFlag, readDev, readExamples } from "../training-input.ts";
import { matcherTrainer } from "./train-matcher.ts";
import { fineTuners } from "./train-transformers.ts";

const fitting = z.strictObject({
  pairFields: columnFlags.shape.pairFields,
  dimensions: z.int().min(1).optional().describe("of the vectors, at most (default: 256)"),
  seed: runOptions.seed,
  threads: runOptions.threads,
});

type Options<Schema extends z.ZodObject> = Context<z.input<Schema>>["options"];

/** A command that fits an encoder to texts. A table of pairs gives both its sides. */
function trainer<Schema extends z.ZodObject>(
  described: { name: string; description: string; schema: Schema; optionalInput?: string },
  train: (texts: string[], options: Options<Schema>, reading: ReadContext) => Promise<Encoder>,
): Command {
  return documentCommand({
    ...described,
    writing: z.strictObject({ out: outFolder }),
    async run({ inputs, reading, options }, { writing: { out } }) {
      await checkFolder(out, described.name, inputs);
      const { saveEncoder } = await import("../../encoders/saved.ts");
      const texts =
        inputs.length > 0 ? (await readExamples(inputs, options as ColumnFlags, reading)).texts() : [];
      const encoder = await train(texts, options, reading);
      await saveEncoder(encoder, out);
      notify(options, "training.saved", { dimensions: encoder.dimensions, out: asEncoder(out) });
    },
  });
}

async function trainLsa(texts: string[], options: LsaOptions) {
  const { fitLsa } = await import("../../encoders/lsa.ts");
  const { encoder } = await fitLsa(texts, { minDocuments: 2, ...options });
  if (encoder.dimensions === 0) throw new InputError("saved.noSharedWords");
  return encoder;
}

const lsa = trainer(
  {
    name: "lsa",
    description: "fit LSA to documents",
    schema: fitting.extend({
      minDocuments: z
        .int()
        .min(1)
        .optional()
        .describe("leave out words that fewer documents have (default: 2)"),
    }),
  },
  (texts, { pairFields, ...options }) => trainLsa(texts, options),
);

function baseEncoder(texts: string[], options: Parameters<typeof fixedEncoder>[0]) {
  const { encoder, stopWords, dictionary } = options;
  return encoder === "lsa"
    ? trainLsa(texts, { stopWords, dictionary, ...runOf(options) })
    : fixedEncoder(options, texts);
}

const flow = trainer(
  {
    name: "flow",
    description: "spread an encoder's vectors evenly, by an invertible map",
    schema: trainingOptions.extend({ ...encoderFlags("lsa, "), ...columnFlags.shape, dev: devFlag }),
  },
  async (texts, options, reading) => {
    const { fitFlow } = await import("../../training/flow.ts");
    const { epochs, steps, batchSize, rate, checkEvery } = options;
    const dev = await readDev(options, reading);
    const base = await baseEncoder(texts, options);
    return fitFlow(texts, base, { dev, epochs, steps, batchSize, rate, checkEvery, ...runOf(options) });
  },
);

const whitening = trainer(
  {
    name: "whitening",
    description: "whiten an encoder's vectors, and shorten them",
    schema: fitting.extend(encoderFlags("lsa, ")),
  },
  async (texts, options) => {
    const { fitWhitening } = await import("../../encoders/whitening.ts");
    const base = await baseEncoder(texts, options);
    return fitWhitening(texts, base, { dimensions: options.dimensions, ...runOf(options) });
  },
);

const staticEncoder = trainer(
  {
    name: "static",
    description: "distil a transformer into a fast table of token vectors",
    schema: fitting.extend(encoderFlags()),
    optionalInput: "documents in which to count how common each token is",
  },
  async (texts, options) => {
    const { distilStatic } = await import("../../encoders/distil.ts");
    const teacher = await fixedEncoder({ encoder: "neural", ...options }, texts);
    return distilStatic(texts, teacher, { dimensions: options.dimensions, ...runOf(options) });
  },
);

export const trainCommand = new Command("train");
for (const command of [lsa, whitening, flow, staticEncoder, ...fineTuners, matcherTrainer])
  trainCommand.addCommand(command);
