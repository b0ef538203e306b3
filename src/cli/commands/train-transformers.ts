import type { Command } from "commander";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { message } from "../../core/messages/message.ts";
import { notify } from "../../core/run.ts";
import { NoTextField } from "../../io/documents.ts";
import type { Trained } from "../../training/fine-tune.ts";
import { type FineTuningOptions, fineTuningOptions } from "../../training/options.ts";
import { documentCommand } from "../command.ts";
import { asEncoder, checkFolder, checkOutside, outFolder } from "../folder.ts";
import { columnFlags } from "../training-columns.ts";
import { devFlag, readDev, readExamples } from "../training-input.ts";

type Examples = Awaited<ReturnType<typeof readExamples>>;

const schema = fineTuningOptions.omit({ out: true }).extend({ ...columnFlags.shape, dev: devFlag });

function fineTuner(
  name: string,
  description: string,
  flags: z.ZodObject,
  train: (examples: Examples, options: FineTuningOptions) => Promise<Trained>,
): Command {
  return documentCommand({
    name,
    description,
    schema: flags as typeof schema,
    wordLists: false,
    writing: z.strictObject({ out: outFolder }),
    async run({ inputs, reading, options }, { writing: { out } }) {
      const { pairFields, scoreField, stopWords, dictionary, ...rest } = options;
      await checkFolder(out, name, [...inputs, options.dev]);
      checkOutside(out, inputs);
      const examples = await readExamples(inputs, options, reading);
      const { steps, loss, best } = await train(examples, {
        ...rest,
        out,
        dev: await readDev(options, reading),
      });
      const kept = best && message("training.keptBest", best);
      notify(options, "training.done", { steps, loss: loss.toPrecision(3), kept, out: asEncoder(out) });
    },
  });
}

export const fineTuners = [
  fineTuner(
    "simcse",
    "adapt a transformer to texts, or to pairs that mean the same",
    schema,
    async (examples, options) =>
      (await import("../../training/simcse.ts")).trainSimcse(pairsOrTexts(examples), options),
  ),
  fineTuner(
    "esimcse",
    "adapt a transformer to texts, with word repetition and momentum",
    schema.omit({ minScore: true }),
    async ({ texts }, options) => (await import("../../training/simcse.ts")).trainEsimcse(texts(), options),
  ),
  fineTuner(
    "simbert",
    "teach a transformer to write and to find paraphrases",
    schema,
    async ({ pairs }, options) => (await import("../../training/simbert.ts")).trainSimbert(pairs(), options),
  ),
];

function pairsOrTexts({ isPaired, pairs, texts }: Examples) {
  if (isPaired) return pairs();
  try {
    return texts();
  } catch (error) {
    throw error instanceof NoTextField ? new InputError("pairs.orPairFields", { reason: error.data }) : error;
  }
}
