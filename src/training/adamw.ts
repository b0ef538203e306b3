import { adamStep } from "../compute/adam-step.ts";
import type { Gradient } from "../compute/gradients/loss.ts";
import { filledTensor, type Weights } from "../compute/gradients/network.ts";

export interface AdamSettings {
  /** How slowly the means of the gradient and of its square move. The default is 0.9 and 0.999. */
  readonly betas?: readonly [number, number];
  /** It spares weights with one axis, which are biases and scales. The default is none. */
  readonly weightDecay?: number;
  /** A gradient that is longer than this is scaled down to it. The default is 1. */
  readonly clip?: number;
}

const EPSILON = 1e-8;
const MOMENTS = ["first", "second"];

/**
 * AdamW (Loshchilov and Hutter, 2019). Rows of a table that a batch does not use stay as they are, as in PyTorch's
 * SparseAdam: in a multilingual model, those are most of the weights.
 */
export class AdamW {
  /** The two moments of each weight. Memory that stays zero is never touched. */
  readonly moments: Weights = {};
  private readonly weights: Weights;
  private readonly settings: AdamSettings;

  constructor(weights: Weights, settings: AdamSettings) {
    this.weights = weights;
    this.settings = settings;
    for (const [name, { shape }] of Object.entries(weights))
      for (const moment of MOMENTS) this.moments[`${moment}/${name}`] = filledTensor(shape);
  }

  /** Takes step number `step`, from 1, unless the gradient is not finite. Returns whether it did. */
  update(gradients: ReadonlyMap<string, Gradient>, step: number, rate: number): boolean {
    const { betas: [beta1, beta2] = [0.9, 0.999], weightDecay = 0, clip = 1 } = this.settings;
    let squares = 0;
    for (const gradient of gradients.values())
      for (const piece of gradient.values()) squares += sumOfSquares(piece);
    if (!Number.isFinite(squares)) return false;

    const scale = Math.min(1, clip / (Math.sqrt(squares) + 1e-6));
    const correction = Math.sqrt(1 - beta2 ** step);
    const [stride, epsilon] = [(rate * correction) / (1 - beta1 ** step), EPSILON * correction];
    for (const [name, gradient] of gradients) {
      const { shape, data } = this.weights[name];
      const kept = shape.length > 1 ? 1 - rate * weightDecay : 1;
      const [first, second] = MOMENTS.map((moment) => this.moments[`${moment}/${name}`].data);
      const factors = { scale, beta1, beta2, stride, epsilon, kept };
      for (const [offset, piece] of gradient) adamStep([data, first, second], offset, piece, factors);
    }
    return true;
  }
}

/** From both ends, since two sums do not wait for each other. */
function sumOfSquares(values: Float32Array): number {
  let [front, back, low, high] = [0, 0, 0, values.length - 1];
  for (; low < high; low++, high--) {
    front += values[low] * values[low];
    back += values[high] * values[high];
  }
  return front + back + (low === high ? values[low] ** 2 : 0);
}
