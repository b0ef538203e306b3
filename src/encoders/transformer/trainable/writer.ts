/** A transformer as SimBERT uses it: with BERT's masked-word head, which predicts the next token. */
import { filledTensor, type Network, type Weights } from "../../../compute/gradients/network.ts";
import type { Value } from "../../../compute/graph.ts";
import { InputError } from "../../../core/errors.ts";
import type { RunOptions } from "../../../core/run.ts";
import { MANIFEST } from "../../saved.ts";
import { SEGMENTS } from "../architecture.ts";
import { WORDS } from "../parameters.ts";
import type { TrainedPooling } from "../pooling.ts";
import type { TrainableLayers } from "./layers.ts";
import { openTrainable, type Trainable } from "./model.ts";

interface WordHead {
  readonly dense: string;
  readonly norm: string;
  readonly bias: string;
}

const BERT = {
  dense: "cls.predictions.transform.dense",
  norm: "cls.predictions.transform.LayerNorm",
  bias: "cls.predictions.bias",
};
const WORD_HEADS: Readonly<Record<string, WordHead>> = {
  bert: BERT,
  ernie: BERT,
  distilbert: { dense: "vocab_transform", norm: "vocab_layer_norm", bias: "vocab_projector.bias" },
};

export interface Writer extends Trainable {
  readonly wordHead: WordHead;
  /** The names of the word head's weights. */
  readonly wordWeights: readonly string[];
  /** Whether the checkpoint had no word head, so that it has been given a new one. */
  readonly isHeadNew: boolean;
  /**
   * The token in whose place the next one is predicted. Without one, each token's state predicts its successor, as in
   * the published SimBERT.
   */
  readonly blank?: number;
  readonly vocabulary: Readonly<Record<string, number>>;
  /** What marks a token that goes on with a word. */
  readonly continuation: string;
}

/** A plain checkpoint's vector is SimBERT's: the first token through the pooler, without its tanh. */
export async function openWriter(
  name: string,
  pooling: TrainedPooling | undefined,
  run: RunOptions,
): Promise<Writer> {
  const model = await openTrainable(name, pooling, "cls", run);
  const { architecture, parameters, weights, definition, config } = model;
  const wordHead = WORD_HEADS[architecture.type];
  if (!wordHead || definition.model.type !== "WordPiece" || weights[`${SEGMENTS}.weight`]?.shape[0] === 1) {
    throw new InputError("simbert.wrongModel", { model: name });
  }
  const { hidden, pooler } = architecture;
  const fresh: Weights = {
    [`${wordHead.dense}.weight`]: identity(hidden),
    [`${wordHead.dense}.bias`]: filledTensor([hidden]),
    [`${wordHead.norm}.weight`]: filledTensor([hidden], 1),
    [`${wordHead.norm}.bias`]: filledTensor([hidden]),
    [wordHead.bias]: filledTensor([weights[WORDS].shape[0]]),
  };
  const isHeadNew = !parameters.has(`${wordHead.dense}.weight`);
  for (const [part, tensor] of Object.entries(fresh))
    weights[part] = isHeadNew ? tensor : parameters.tensor(part);
  const usesPooler = !config.pooling && model.pooling === "cls" && `${pooler}.weight` in weights;
  return {
    ...model,
    head: usesPooler ? [{ name: pooler, tanh: false }] : model.head,
    wordHead,
    wordWeights: Object.keys(fresh),
    isHeadNew,
    blank: Object(await model.files.json(MANIFEST)).blank,
    vocabulary: definition.model.vocab,
    continuation: definition.model.continuing_subword_prefix,
  };
}

/** The logits of the token that follows each state. */
export function nextTokenLogits(
  network: Network,
  layers: TrainableLayers,
  { wordHead }: Writer,
  states: Value,
): Value {
  const transformed = layers.layerNorm(layers.activate(layers.linear(states, wordHead.dense)), wordHead.norm);
  return network.linear(transformed, network.weight(WORDS), network.weight(wordHead.bias));
}

function identity(size: number) {
  const matrix = filledTensor([size, size]);
  for (let i = 0; i < size; i++) matrix.data[i * size + i] = 1;
  return matrix;
}
