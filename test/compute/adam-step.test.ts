import { test } from "vitest";
import { adamStep } from "../../src/compute/adam-step.ts";
import { expectClose, randomRows } from "../support/numbers.ts";

const factors = { scale: 0.7, beta1: 0.9, beta2: 0.99, stride: 0.1, epsilon: 1e-3, kept: 0.95 };

test.each([1, 7, 20_001])("a step on %i weights equals the slow one, and leaves the rest alone", (length) => {
  const offset = 3;
  const [weights, first, second] = randomRows(3, length + 8, 1).map((row) => row.map(Math.abs));
  const [gradient] = randomRows(1, length, 2);
  const state = [weights, first, second].map((row) => Float32Array.from(row));
  adamStep(state, offset, Float32Array.from(gradient), factors);

  const { scale, beta1, beta2, stride, epsilon, kept } = factors;
  for (const [index, slope] of gradient.entries()) {
    const at = offset + index;
    first[at] = beta1 * first[at] + (1 - beta1) * scale * slope;
    second[at] = beta2 * second[at] + (1 - beta2) * (scale * slope) ** 2;
    weights[at] = kept * weights[at] - (stride * first[at]) / (Math.sqrt(second[at]) + epsilon);
  }
  expectClose(
    state.map((array) => [...array]),
    [weights, first, second],
  );
});
