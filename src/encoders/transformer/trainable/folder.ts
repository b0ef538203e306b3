import { readFile } from "node:fs/promises";
import type { Weights } from "../../../compute/gradients/network.ts";
import { safetensorsBytes } from "../../../models/weights.ts";
import { type Contents, tensorContents } from "../../saved.ts";
import { BODY, dimensionsOf, type Trainable } from "./model.ts";
import type { Writer } from "./writer.ts";

const BESIDE_WEIGHTS = [
  "tokenizer_config.json",
  "special_tokens_map.json",
  "config_sentence_transformers.json",
];
const VOCABULARIES = ["vocab.txt", "vocab.json", "merges.txt"];

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** A folder that wenmai, transformers and sentence-transformers all load. */
export async function folderOf(model: Trainable | Writer, kind: string): Promise<Contents> {
  const [task, settings] = "wordWeights" in model ? [model.wordWeights, { blank: model.blank }] : [[], {}];
  const { files, architecture, weights } = model;
  // Beside a task's head, transformers expects the encoder under its family's name.
  const prefix = task.length > 0 ? `${architecture.type}.` : "";
  const body = Object.keys(weights).filter((name) => BODY.test(name));
  const tensors = [
    ...body.map((name) => [prefix + name, weights[name]]),
    ...task.map((name) => [name, weights[name]]),
  ];
  // These describe the checkpoint that training started from.
  const { architectures, dtype, torch_dtype, _name_or_path, ...config } = Object(
    await files.json("config.json"),
  );

  const copies: Record<string, Buffer[]> = {};
  for (const name of [
    ...BESIDE_WEIGHTS,
    ...((await files.find("tokenizer.json")) ? ["tokenizer.json"] : VOCABULARIES),
  ]) {
    const path = await files.find(name);
    if (path) copies[name] = [await readFile(path)];
  }
  return {
    ...copies,
    ...tensorContents(kind, settings, Object.fromEntries(tensors)),
    "config.json": json({ ...config, model_type: architecture.type }),
    ...sentenceModules(model),
  };
}

/** In the layout of sentence-transformers 2, which later versions still read. */
function sentenceModules(model: Trainable): Contents {
  const { architecture, config, pooling, head, weights } = model;
  const types = [
    "Transformer",
    "Pooling",
    ...head.map((layer) => (layer === "normalize" ? "Normalize" : "Dense")),
  ];
  const paths = types.map((type, index) => (index === 0 ? "" : `${index}_${type}`));
  const contents: Record<string, string | Buffer[]> = {
    "modules.json": json(
      types.map((type, idx) => ({
        idx,
        name: `${idx}`,
        path: paths[idx],
        type: `sentence_transformers.models.${type}`,
      })),
    ),
    "sentence_bert_config.json": json({
      max_seq_length: Math.min(architecture.maxTokens, config.maxTokens ?? Infinity),
      do_lower_case: config.lowerCase,
    }),
    [`${paths[1]}/config.json`]: json({
      word_embedding_dimension: architecture.hidden,
      pooling_mode_cls_token: pooling === "cls",
      pooling_mode_mean_tokens: pooling === "last-avg",
      include_prompt: config.poolsPrompt,
    }),
  };
  for (const [index, layer] of head.entries()) {
    if (layer === "normalize") continue;
    const bias = weights[`${layer.name}.bias`];
    const linear: Weights = {
      "linear.weight": weights[`${layer.name}.weight`],
      ...(bias && { "linear.bias": bias }),
    };
    contents[`${paths[index + 2]}/model.safetensors`] = safetensorsBytes(linear);
    contents[`${paths[index + 2]}/config.json`] = json({
      in_features: dimensionsOf(model, index),
      out_features: dimensionsOf(model, index + 1),
      bias: bias !== undefined,
      activation_function: `torch.nn.modules.${layer.tanh ? "activation.Tanh" : "linear.Identity"}`,
    });
  }
  return contents;
}
