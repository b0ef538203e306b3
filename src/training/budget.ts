import { InputError } from "../core/errors.ts";
import { message } from "../core/messages/message.ts";
import { OptionError } from "../core/options.ts";
import { notify } from "../core/run.ts";
import { stepsPerEpoch } from "./batches.ts";
import type { TrainingSettings } from "./options.ts";

export interface Defaults {
  readonly batchSize: number;
  readonly rate: number;
  readonly epochs: number;
  /** Keeps a run on a large corpus to a laptop's patience. */
  readonly mostSteps: number;
}

const FEWEST_EXAMPLES = 20;

export function checkEnough(
  examples: number,
  what: "sentences" | "pairs" | "sides" | "knownTexts" | "vectors",
): void {
  if (examples >= FEWEST_EXAMPLES) return;
  throw new InputError("training.tooFew", {
    least: FEWEST_EXAMPLES,
    count: examples,
    what: message(`training.${what}`),
  });
}

/** How long and how fast to train, by the settings or else the method's defaults. */
export function budgetFor(examples: number, settings: TrainingSettings, defaults: Defaults) {
  const { epochs, batchSize = defaults.batchSize, rate = defaults.rate } = settings;
  if (settings.steps && epochs) throw new OptionError("steps", "training.stepsAndEpochs");
  const epoch = stepsPerEpoch(examples, batchSize);
  const steps =
    settings.steps ?? (epochs ? epochs * epoch : Math.min(defaults.epochs * epoch, defaults.mostSteps));
  if (!settings.steps && steps < epoch) {
    notify(settings, "training.sampled", { steps, count: steps * batchSize, total: examples });
  }
  return { steps, batchSize, rate };
}
