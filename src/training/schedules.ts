/** The share of the full learning rate at a step, counted from 0. */
export type Schedule = (step: number, steps: number) => number;

export const constantRate: Schedule = () => 1;

/** Rises over the first twentieth of the steps, and then falls in a line towards zero. */
export const warmThenFall: Schedule = (step, steps) => {
  const warmUp = Math.ceil(steps / 20);
  return step < warmUp ? (step + 1) / warmUp : (steps - step) / (steps - warmUp);
};
