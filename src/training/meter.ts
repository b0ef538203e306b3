import type { Progress } from "../core/run.ts";

export interface TrainingProgress extends Progress {
  /** The mean of the latest steps. */
  readonly loss: number;
  readonly secondsLeft: number;
}

/** Makes a function that describes a run's progress, from the step at which it starts now. */
export function meter(firstStep: number, steps: number): (step: number, loss: number) => TrainingProgress {
  const start = performance.now();
  return (step, loss) => {
    const secondsPerStep = (performance.now() - start) / 1000 / (step - firstStep);
    return {
      stage: "Training",
      done: step,
      total: steps,
      loss,
      secondsLeft: secondsPerStep * (steps - step),
    };
  };
}
