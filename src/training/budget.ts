import { InputError } from "../core/errors.ts";
import { OptionError } from "../core/options.ts";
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

export function checkEnough(examples: number, what: string): void {
  if (examples >= FEWEST_EXAMPLES) return;
  throw new InputError(
    `Training needs at least ${FEWEST_EXAMPLES} different ${what}, and ideally thousands, but got ${examples}. ` +
      "Give it more, and check that the right column is read.",
  );
}

/** How long and how fast to train, by the settings or else the method's defaults. */
export function budgetFor(examples: number, settings: TrainingSettings, defaults: Defaults) {
  const { epochs, batchSize = defaults.batchSize, rate = defaults.rate } = settings;
  if (settings.steps && epochs)
    throw new OptionError("steps", "cannot be used with a number of epochs. Choose one.");
  const epoch = stepsPerEpoch(examples, batchSize);
  const steps =
    settings.steps ?? (epochs ? epochs * epoch : Math.min(defaults.epochs * epoch, defaults.mostSteps));
  if (!settings.steps && steps < epoch) {
    settings.onNote?.(
      `Training for ${steps} steps, on a sample of about ${steps * batchSize} of the ${examples} examples. ` +
        "Set the epochs to use them all.",
    );
  }
  return { steps, batchSize, rate };
}
