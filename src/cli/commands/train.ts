import { isAbsolute, normalize } from "node:path";
import { Command } from "commander";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { runOptions } from "../../core/options.ts";
import { runOf } from "../../core/run.ts";
import type { Encoder } from "../../encoders/encoder.ts";
import type { LsaOptions } from "../../encoders/lsa.ts";
import { type InputDocument, readDocuments } from "../../io/documents.ts";
import { fullTexts } from "../../text/document.ts";
import { type Context, documentCommand } from "../command.ts";
import { encoderFlags, fixedEncoder } from "../encoder-flags.ts";
import { checkFolder } from "../folder.ts";
import { matcherTrainer } from "./train-matcher.ts";

const fitting = z.strictObject({
  dimensions: z.int().min(1).optional().describe("of the vectors, at most (default: 256)"),
  seed: runOptions.seed,
  threads: runOptions.threads,
});

function trainer<Schema extends z.ZodObject>(
  described: { name: string; description: string; schema: Schema; optionalInput?: string },
  train: (documents: InputDocument[], options: Context<z.input<Schema>>["options"]) => Promise<Encoder>,
): Command {
  return documentCommand({
    ...described,
    writing: z.strictObject({
      out: z.string().min(1).meta({ title: "folder", description: "where to save the encoder" }),
    }),
    async run({ inputs, reading, options }, { writing: { out } }) {
      await checkFolder(out, described.name, inputs);
      const { saveEncoder } = await import("../../encoders/saved.ts");
      const encoder = await train(
        inputs.length > 0 ? await readDocuments(inputs, { ...reading, corpus: true }) : [],
        options,
      );
      await saveEncoder(encoder, out);
      options.onNote?.(
        `Saved an encoder of ${encoder.dimensions} dimensions. Use it with --encoder ${isAbsolute(out) ? out : `./${normalize(out)}`}`,
      );
    },
  });
}

async function trainLsa(documents: InputDocument[], options: LsaOptions) {
  const { fitLsa } = await import("../../encoders/lsa.ts");
  const { encoder } = await fitLsa(fullTexts(documents), options);
  if (encoder.dimensions === 0)
    throw new InputError("The documents have no words to learn from. Check their text field.");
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
        .describe("leave out words that fewer documents have (default: 1)"),
    }),
  },
  trainLsa,
);

const whitening = trainer(
  {
    name: "whitening",
    description: "whiten an encoder's vectors, and shorten them",
    schema: fitting.extend(encoderFlags("lsa, ")),
  },
  async (documents, options) => {
    const { fitWhitening } = await import("../../encoders/whitening.ts");
    const { encoder, stopWords, dictionary } = options;
    const base = await (encoder === "lsa"
      ? trainLsa(documents, { stopWords, dictionary, ...runOf(options) })
      : fixedEncoder(options, documents));
    return fitWhitening(fullTexts(documents), base, { dimensions: options.dimensions, ...runOf(options) });
  },
);

const staticEncoder = trainer(
  {
    name: "static",
    description: "distil a transformer into a fast table of token vectors",
    schema: fitting.extend(encoderFlags()),
    optionalInput: "documents in which to count how common each token is",
  },
  async (documents, options) => {
    const { distilStatic } = await import("../../encoders/distil.ts");
    const teacher = await fixedEncoder({ encoder: "neural", ...options }, documents);
    return distilStatic(fullTexts(documents), teacher, { dimensions: options.dimensions, ...runOf(options) });
  },
);

export const trainCommand = new Command("train").description("fit an encoder and save it");
for (const command of [lsa, whitening, staticEncoder, matcherTrainer]) trainCommand.addCommand(command);
