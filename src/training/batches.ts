import { range } from "../core/arrays.ts";
import { randomSource, scramble } from "../core/random.ts";

export function shuffled<T>(items: readonly T[], random: () => number): T[] {
  const order = [...items];
  for (let last = order.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

export const stepsPerEpoch = (examples: number, batchSize: number) => Math.ceil(examples / batchSize);

/** The examples of each step. An epoch has each of them once, in batches of nearly equal size. */
export function batchOrder(examples: number, batchSize: number, seed: number): (step: number) => number[] {
  const batches = stepsPerEpoch(examples, batchSize);
  const boundary = (batch: number) => Math.floor((examples * batch) / batches);
  let current = { epoch: -1, order: range(0) };
  return (step) => {
    const [epoch, batch] = [Math.floor(step / batches), step % batches];
    if (epoch !== current.epoch)
      current = { epoch, order: shuffled(range(examples), randomSource(scramble(seed) + epoch)) };
    return current.order.slice(boundary(batch), boundary(batch + 1));
  };
}
