/** BERT-flow (Li et al., 2020): an invertible map, after Glow, from an encoder's vectors to a standard Gaussian. */
import { compileNetwork, type Network, type Weights } from "../compute/gradients/network.ts";
import { matrixOf, tensorOf, type Value } from "../compute/graph.ts";
import { rangesOf } from "../compute/parallel.ts";
import { range } from "../core/arrays.ts";
import { InputError } from "../core/errors.ts";
import { lazy } from "../core/lazy.ts";
import { checkMatrix, type Matrix, rowOf, sliceRows, zeros } from "../core/matrix.ts";
import type { ModelFiles } from "../models/model-files.ts";
import { type BaseLoader, loadBase, savedBase } from "./base.ts";
import type { Encoder } from "./encoder.ts";
import { matrixReader, type Savable, tensorContents } from "./saved.ts";

const LEVELS = 3;
const STEPS_PER_LEVEL = 3;
export const COUPLING_WIDTH = 32;
const ROWS_AT_A_TIME = 1024;

export interface FlowEncoder extends Encoder<Matrix> {
  /** The base encoder's vectors that these came from. */
  invert(vectors: Matrix): Promise<Matrix>;
}

/** Each level works on half the dimensions of the one before, and passes the rest through. */
export function flowSteps(dimensions: number): { name: string; width: number; half: number }[] {
  return range(LEVELS * STEPS_PER_LEVEL).map((step) => {
    const width = Math.max(2, dimensions >> Math.floor(step / STEPS_PER_LEVEL));
    return { name: `step${step}`, width, half: width >> 1 };
  });
}

/** A step scales and shifts each dimension, reorders them, and adds a function of one half to the other. */
function stepsOf(network: Network, dimensions: number) {
  return flowSteps(dimensions).map(({ name, width, half }) => {
    const order = [...network.weights[`${name}.order`].data];
    const [shift, logScale] = [network.weight(`${name}.shift`), network.weight(`${name}.logScale`)];
    const part = (x: Value, start: number, end: number) => network.columns(x, range(end).slice(start));
    const couple = (x: Value, sign: number) => {
      const kept = part(x, 0, half);
      const change = network.dense(network.relu(network.dense(kept, `${name}.hidden`)), `${name}.output`);
      return network.concat([kept, network.addAll(part(x, half, width), network.mul(change, sign))], 1);
    };
    const onActive = (map: (x: Value) => Value) => (x: Value) =>
      width === dimensions ? map(x) : network.concat([map(part(x, 0, width)), part(x, width, dimensions)], 1);
    const unordered = (x: Value) =>
      network.columns(
        x,
        order.map((_, column) => order.indexOf(column)),
      );
    return {
      logScale,
      forward: onActive((x) =>
        couple(network.columns(network.mul(network.add(x, shift), network.exp(logScale)), order), 1),
      ),
      backward: onActive((z) =>
        network.sub(network.div(unordered(couple(z, -1)), network.exp(logScale)), shift),
      ),
    };
  });
}

/** The image of the input "vectors", and the logarithm of the map's determinant, which is the same everywhere. */
export function flowForward(network: Network, dimensions: number): { image: Value; logDeterminant: Value } {
  const steps = stepsOf(network, dimensions);
  return {
    image: steps.reduce((x, { forward }) => forward(x), network.input("vectors")),
    logDeterminant: network.addAll(...steps.map(({ logScale }) => network.sum(logScale))),
  };
}

/** Both directions, by the weights as they are when called. */
export function flowMaps(weights: Weights, dimensions: number) {
  const mapOf = (build: (network: Network) => Value) => {
    const program = lazy(() => compileNetwork(weights, build));
    return async (vectors: Matrix) => {
      const mapped = zeros(vectors.rows, dimensions);
      for (const { start, end } of rangesOf(vectors.rows, ROWS_AT_A_TIME)) {
        const result = await (await program()).run({ vectors: tensorOf(sliceRows(vectors, start, end)) });
        mapped.data.set(matrixOf(result).data, start * dimensions);
      }
      // Zeros say that nothing is known of a text, and the map must not make something of that.
      for (const row of range(vectors.rows))
        if (!rowOf(vectors, row).some(Boolean)) rowOf(mapped, row).fill(0);
      return mapped;
    };
  };
  return {
    forward: mapOf((network) => flowForward(network, dimensions).image),
    backward: mapOf((network) =>
      stepsOf(network, dimensions).reduceRight((z, { backward }) => backward(z), network.input("vectors")),
    ),
  };
}

export function flowEncoder(
  base: Encoder<Matrix>,
  weights: Weights,
  maps = flowMaps(weights, base.dimensions),
): FlowEncoder & Savable {
  const { dimensions } = base;
  const { forward, backward } = maps;
  return {
    dimensions,
    encode: async (texts, options) => forward(await base.encode(texts, options)),
    async invert(vectors) {
      checkMatrix(vectors);
      if (vectors.cols === dimensions) return backward(vectors);
      throw new InputError("fitting.flowDimensions", { given: vectors.cols, dimensions });
    },
    async contents() {
      const { settings, files } = await savedBase(base);
      return { ...tensorContents("flow", settings, weights), ...files };
    },
  };
}

/** The shape of each weight. */
export function flowShapes(dimensions: number): [name: string, rows: number, cols: number][] {
  return flowSteps(dimensions).flatMap(({ name, width, half }) => [
    [`${name}.order`, 1, width],
    [`${name}.shift`, 1, width],
    [`${name}.logScale`, 1, width],
    [`${name}.hidden.weight`, COUPLING_WIDTH, half],
    [`${name}.hidden.bias`, 1, COUPLING_WIDTH],
    [`${name}.output.weight`, width - half, COUPLING_WIDTH],
  ]);
}

export async function loadFlow(files: ModelFiles, loader: BaseLoader): Promise<FlowEncoder & Savable> {
  const base = await loadBase(files, loader);
  const read = await matrixReader(files);
  const weights: Weights = Object.fromEntries(
    flowShapes(base.dimensions).map(([name, rows, cols]) => [name, tensorOf(read(name, rows, cols))]),
  );
  const isOrder = (name: string) =>
    weights[`${name}.order`].data.toSorted().every((column, at) => column === at);
  if (!flowSteps(base.dimensions).every(({ name }) => isOrder(name)))
    throw new InputError("saved.damagedFlow", { model: files.name });
  return flowEncoder(base, weights);
}
