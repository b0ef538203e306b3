import { rowProducts } from "../../compute/products.ts";
import { InputError } from "../../core/errors.ts";
import { addScaled, type Matrix, normalizeRows, rowOf, zeros } from "../../core/matrix.ts";
import type { ModelFiles } from "../../models/model-files.ts";
import { findCheckpoint, openCheckpoint } from "../../models/weights.ts";
import type { Model } from "./engine.ts";
import { Parameters } from "./parameters.ts";
import type { SentenceConfig } from "./sentence-config.ts";

/** What is done to pooled vectors. */
export interface Head {
  readonly dimensions: number;
  /** The files that its weights came from. */
  readonly sources: readonly string[];
  apply(pooled: Matrix): Promise<Matrix>;
}

export async function loadHead(
  files: ModelFiles,
  model: Model,
  { steps, mostDimensions = Infinity }: SentenceConfig,
): Promise<Head> {
  const layers: ((vectors: Matrix) => Matrix | Promise<Matrix>)[] = [];
  const sources: string[] = [];
  let dimensions = model.architecture.hidden;
  const addDense = (parameters: Parameters, name: string, tanh: boolean, residual = false) => {
    const weights = parameters.read(`${name}.weight`);
    if (weights.cols !== dimensions) parameters.refuse(name);
    const bias = parameters.has(`${name}.bias`)
      ? parameters.read(`${name}.bias`).data
      : new Float32Array(weights.rows);
    const shortcut =
      residual && weights.rows !== weights.cols ? parameters.read("residual.weight") : undefined;
    dimensions = weights.rows;
    layers.push(async (vectors) => {
      const product = await rowProducts(vectors, weights);
      const activate = tanh ? Math.tanh : Number;
      const data = product.data.map((value, at) => activate(value + bias[at % bias.length]));
      if (residual) addScaled(data, (shortcut ? await rowProducts(vectors, shortcut) : vectors).data, 1);
      return { ...product, data };
    });
  };

  if (model.pooling.startsWith("pooler")) {
    const parameters = new Parameters(await openCheckpoint(model.checkpoint), model.name);
    if (!parameters.has(`${model.architecture.pooler}.weight`)) {
      throw new InputError("transformer.noPooler", { model: model.name });
    }
    addDense(parameters, model.architecture.pooler, model.pooling === "pooler");
  }
  for (const step of steps) {
    if (step === "normalize") layers.push(normalizeRows);
    else {
      const source = await findCheckpoint(files, step.folder);
      sources.push(source);
      addDense(new Parameters(await openCheckpoint(source), model.name), "linear", step.tanh, step.residual);
    }
  }
  if (mostDimensions < dimensions) {
    dimensions = mostDimensions;
    layers.push((vectors) => {
      const kept = zeros(vectors.rows, dimensions);
      for (let row = 0; row < kept.rows; row++)
        rowOf(kept, row).set(rowOf(vectors, row).subarray(0, dimensions));
      return kept;
    });
  }
  return {
    dimensions,
    sources,
    async apply(pooled) {
      let vectors = pooled;
      for (const layer of layers) vectors = await layer(vectors);
      return vectors;
    },
  };
}
