import { matrixOf } from "../../compute/graph.ts";
import { InputError } from "../../core/errors.ts";
import type { Matrix } from "../../core/matrix.ts";
import type { Checkpoint, Tensor } from "../../models/weights.ts";

/** A checkpoint's weights under their usual names, whatever head or version of the library saved them. */
export class Parameters {
  private readonly checkpoint: Checkpoint;
  private readonly model: string;
  private readonly stored: ReadonlyMap<string, string>;

  constructor(checkpoint: Checkpoint, model: string) {
    this.checkpoint = checkpoint;
    this.model = model;
    const prefix = checkpoint.names.find((name) => name.endsWith(WORDS))?.slice(0, -WORDS.length) ?? "";
    const usualName = (name: string) =>
      name
        .slice(name.startsWith(prefix) ? prefix.length : 0)
        .replace(/\.gamma$/, ".weight")
        .replace(/\.beta$/, ".bias");
    this.stored = new Map(checkpoint.names.map((name) => [usualName(name), name]));
  }

  get names(): string[] {
    return [...this.stored.keys()];
  }

  has(name: string): boolean {
    return this.stored.has(name);
  }

  refuse(name: string): never {
    throw new InputError("transformer.badWeights", { model: this.model, weights: name });
  }

  /** A linear layer's weights have a row for each output. A vector is one column. */
  read(name: string, isShared = false): Matrix {
    return matrixOf(this.tensor(name, isShared));
  }

  tensor(name: string, isShared = false): Tensor {
    const stored = this.stored.get(name);
    if (stored === undefined) {
      throw new InputError("transformer.missingWeights", { model: this.model, weights: name });
    }
    return this.checkpoint.read(stored, isShared);
  }
}

export const WORDS = "embeddings.word_embeddings.weight";
export const POSITIONS = "embeddings.position_embeddings.weight";
