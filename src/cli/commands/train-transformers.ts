import type { Command } from "commander";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { OptionError } from "../../core/options.ts";
import { NoTextField } from "../../io/documents.ts";
import type { Trained } from "../../training/fine-tune.ts";
import { type FineTuningOptions, fineTuningOptions } from "../../training/options.ts";
import { documentCommand } from "../command.ts";
import { checkFolder, outFolder, savedNote } from "../folder.ts";
import { pairFlags, readDev, readExamples } from "../training-input.ts";

type Examples = Awaited<ReturnType<typeof readExamples>>;

const schema = fineTuningOptions.omit({ out: true }).extend(pairFlags);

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
      const examples = await readExamples(inputs, options, reading);
      const { steps, loss, best } = await train(examples, {
        ...rest,
        out,
        dev: await readDev(options, reading),
      });
      const kept = best ? ` Kept step ${best.step}, whose dev score is ${best.score.toFixed(4)}.` : "";
      options.onNote?.(
        `Trained for ${steps} steps, to a loss of ${loss.toPrecision(3)}.${kept} ${savedNote(out)}`,
      );
    },
  });
}

export const fineTuners = [
  fineTuner(
    "simcse",
    "adapt a transformer to texts, or to pairs that mean the same",
    schema,
    async (examples, options) => {
      if (!examples.pairs && options.minScore !== undefined)
        throw new OptionError("minScore", "needs pairs of texts.");
      return (await import("../../training/simcse.ts")).trainSimcse(
        examples.pairs ?? textsOrPairs(examples),
        options,
      );
    },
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
    async ({ neededPairs }, options) =>
      (await import("../../training/simbert.ts")).trainSimbert(neededPairs(), options),
  ),
];

function textsOrPairs({ texts }: Examples): string[] {
  try {
    return texts();
  } catch (error) {
    throw error instanceof NoTextField
      ? new InputError(`${error.message} For pairs, give --pair-fields two.`)
      : error;
  }
}
