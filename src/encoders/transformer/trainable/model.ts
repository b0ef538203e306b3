import type { Weights } from "../../../compute/gradients/network.ts";
import { InputError } from "../../../core/errors.ts";
import { OptionError } from "../../../core/options.ts";
import type { RunOptions } from "../../../core/run.ts";
import { type ModelFiles, openModel } from "../../../models/model-files.ts";
import { findCheckpoint, openCheckpoint } from "../../../models/weights.ts";
import {
  createTokenizer,
  type SubwordTokenizer,
  type TokenizerDefinition,
  tokenizerDefinition,
} from "../../../text/subwords/tokenizer.ts";
import { type Architecture, architectureOf } from "../architecture.ts";
import { Parameters, POSITIONS, WORDS } from "../parameters.ts";
import { TRAINED_POOLINGS, type TrainedPooling } from "../pooling.ts";
import { readSentenceConfig, type SentenceConfig } from "../sentence-config.ts";

/** A layer after pooling: a dense one by its weights' name, or scaling to unit length. */
export type HeadLayer = { readonly name: string; readonly tanh: boolean } | "normalize";

/** A sentence encoder with all its weights in memory, as float32. */
export interface Trainable {
  readonly files: ModelFiles;
  readonly architecture: Architecture;
  readonly parameters: Parameters;
  readonly weights: Weights;
  readonly definition: TokenizerDefinition;
  readonly tokenizer: SubwordTokenizer;
  readonly config: SentenceConfig;
  readonly pooling: TrainedPooling;
  readonly head: readonly HeadLayer[];
}

/** The weights of the encoder itself, without any task's head. */
export const BODY = /^(?:embeddings|encoder|transformer|pooler)\.(?!\w+_ids$)/;

/** `plainPooling` is for a checkpoint that does not state its own. */
export async function openTrainable(
  name: string,
  chosen: TrainedPooling | undefined,
  plainPooling: TrainedPooling,
  run: RunOptions,
): Promise<Trainable> {
  const files = await openModel(name, run);
  const json = await files.json("config.json");
  if (json === undefined || Object(json).model_type === "model2vec")
    throw new InputError("training.notTransformer", { model: name });
  const architecture = architectureOf(json, name);
  const config = await readSentenceConfig(files);
  const pooling = TRAINED_POOLINGS.find((each) => each === (chosen ?? config.pooling ?? plainPooling));
  if (!pooling) throw new OptionError("pooling", "training.poolingNeeded", { model: name });

  const parametersIn = async (folder?: string) =>
    new Parameters(await openCheckpoint(await findCheckpoint(files, folder)), name);
  const parameters = await parametersIn();
  const body = [WORDS, POSITIONS, ...parameters.names.filter((each) => BODY.test(each))];
  const weights: Weights = Object.fromEntries(
    [...new Set(body)].map((each) => [each, parameters.tensor(each)]),
  );
  const head: HeadLayer[] = [];
  for (const [index, step] of config.steps.entries()) {
    head.push(step === "normalize" ? step : { name: `head.${index}`, tanh: step.tanh });
    if (step === "normalize") continue;
    if (step.residual) throw new InputError("training.residual", { model: name });
    const dense = await parametersIn(step.folder);
    weights[`head.${index}.weight`] = dense.tensor("linear.weight");
    if (dense.has("linear.bias")) weights[`head.${index}.bias`] = dense.tensor("linear.bias");
  }

  const definition = await tokenizerDefinition(files);
  const tokenizer = await createTokenizer(definition);
  if (tokenizer.size > weights[WORDS].shape[0]) parameters.refuse("word_embeddings");
  if (weights[POSITIONS].shape[0] < architecture.firstPosition + architecture.maxTokens)
    parameters.refuse("position_embeddings");
  return { files, architecture, parameters, weights, definition, tokenizer, config, pooling, head };
}

/** The width of the model's vectors after some of its head's layers. */
export function dimensionsOf({ architecture, weights, head }: Trainable, layers = head.length): number {
  const dense = head.slice(0, layers).findLast((layer) => layer !== "normalize");
  return dense ? weights[`${dense.name}.weight`].shape[0] : architecture.hidden;
}
