import { denseWeights, filledTensor, type Weights } from "../compute/gradients/network.ts";
import { tensorOf } from "../compute/graph.ts";
import { range } from "../core/arrays.ts";
import { InputError } from "../core/errors.ts";
import { type Matrix, normalizeRows, pickRows, rowOf } from "../core/matrix.ts";
import { checkTexts, parseOptions } from "../core/options.ts";
import { randomSource } from "../core/random.ts";
import { runOf } from "../core/run.ts";
import { isSparse } from "../core/vectors.ts";
import { type Encoder, isEncoder } from "../encoders/encoder.ts";
import {
  COUPLING_WIDTH,
  type FlowEncoder,
  flowEncoder,
  flowForward,
  flowMaps,
  flowShapes,
  flowSteps,
} from "../encoders/flow.ts";
import { shuffled } from "./batches.ts";
import { budgetFor, checkEnough } from "./budget.ts";
import { devSet } from "./dev.ts";
import { type Lesson, train } from "./loop.ts";
import { columnMoments } from "./moments.ts";
import { type FlowOptions, trainingOptions } from "./options.ts";

const DEFAULTS = { batchSize: 32, rate: 1e-3, epochs: 1, mostSteps: 2000 };

/** Learns a flow over a frozen encoder, so that its vectors of texts like these spread evenly. */
export async function fitFlow(
  texts: readonly string[],
  base: Encoder<Matrix>,
  options: FlowOptions = {},
): Promise<FlowEncoder> {
  checkTexts(texts);
  const settings = parseOptions(trainingOptions, options);
  if (!isEncoder(base)) throw new InputError("fitting.needsEncoder");
  const run = runOf(settings);
  const dev = settings.dev && devSet(settings.dev, settings.onNote);
  const all = await base.encode([...new Set(texts.filter((text) => text.trim()))], run);
  if (isSparse(all) || all.cols < 2) throw new InputError("fitting.flowSparse");
  const vectors = pickRows(
    all,
    range(all.rows).filter((row) => rowOf(all, row).some(Boolean)),
  );
  checkEnough(vectors.rows, "vectors");

  const lesson = flowLesson(vectors, settings.seed);
  const held = dev && (await base.encode(dev.texts, run));
  const maps = flowMaps(lesson.weights, vectors.cols);
  const score = dev && held && (async () => dev.score(normalizeRows(await maps.forward(held))));
  const plan = {
    ...budgetFor(vectors.rows, settings, DEFAULTS),
    ...run,
    threads: 1,
    checkEvery: settings.checkEvery,
  };
  await train({ ...lesson, score }, plan);
  return flowEncoder(base, lesson.weights, maps);
}

/** The loss is the negative log-likelihood of a dimension, without its constant. */
export function flowLesson(vectors: Matrix, seed: number): Lesson {
  return {
    weights: firstWeights(vectors, seed),
    examples: vectors.rows,
    loss(network) {
      const { image, logDeterminant } = flowForward(network, vectors.cols);
      return network.sub(
        network.mul(network.mean(network.square(image)), 0.5),
        network.div(logDeterminant, vectors.cols),
      );
    },
    batch: (examples) => ({ vectors: tensorOf(pickRows(vectors, examples)) }),
  };
}

/** As in Glow, the flow starts by only standardizing each dimension. */
function firstWeights(vectors: Matrix, seed: number): Weights {
  const { cols } = vectors;
  const weights = Object.fromEntries(flowShapes(cols).map(([name, ...shape]) => [name, filledTensor(shape)]));
  const random = randomSource(seed);
  for (const { name, width, half } of flowSteps(cols)) {
    weights[`${name}.order`].data.set(shuffled(range(width), random));
    const hidden = `${name}.hidden.weight`;
    weights[hidden] = denseWeights(`${name}.hidden`, half, COUPLING_WIDTH, seed)[hidden];
  }
  for (const [col, { mean, variance }] of columnMoments(vectors).entries()) {
    weights["step0.shift"].data[col] = -mean;
    // Some encoders have dead dimensions, which would be scaled up until any step threw them far out.
    weights["step0.logScale"].data[col] = -0.5 * Math.log((variance < 1e-12 ? 1 / cols : variance) + 1e-10);
  }
  return weights;
}
