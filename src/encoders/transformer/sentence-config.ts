/** The files of a sentence-transformers folder, with every setting that the library's version 6 writes. */
import { posix } from "node:path";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import type { ModelFiles } from "../../models/model-files.ts";
import { readKnownSettings, readSettings, refuseSetting } from "../model-settings.ts";
import type { Pooling } from "./pooling.ts";

/** A layer after pooling: a dense one with its weights' folder, or scaling to unit length. */
export type Step =
  { readonly folder: string; readonly tanh: boolean; readonly residual: boolean } | "normalize";

/** How a folder of sentence-transformers says its model should be used. */
export interface SentenceConfig {
  readonly pooling?: Pooling;
  readonly poolsPrompt: boolean;
  readonly steps: readonly Step[];
  /** Only this many leading dimensions are kept, after all steps. */
  readonly mostDimensions?: number;
  readonly maxTokens?: number;
  readonly lowerCase: boolean;
  readonly prompts: Readonly<Record<"query" | "document", string>>;
}

/** A setting that has no bearing on the vectors. */
const harmless = z.unknown().optional();
const unset = z.null().optional();
const only = (value: string) => z.literal(value).nullish();
const each = <Value>(names: string, value: Value) =>
  Object.fromEntries(names.split(" ").map((name) => [name, value]));

const modulesSchema = z.array(z.object({ type: z.string(), path: z.string() }));
const MODULE_TYPE = /^sentence_transformers\.(?:\w+\.)*(?=\w+$)/;
const RUNNABLE = /^Transformer Pooling(?: (?:Dense|Normalize|Dropout))*$/;

const MODEL = {
  prompts: z.record(z.string(), z.string().nullable()).default({}),
  default_prompt_name: z.string().nullish(),
  truncate_dim: z.int().min(1).nullish(),
  model_type: only("SentenceTransformer"),
  ...each("__version__ similarity_fn_name requirements", harmless),
};

/** The library's early versions named this file after the model's family. */
const TRANSFORMER_FILES = ["bert", "roberta", "distilbert", "albert", "xlm-roberta"].map(
  (family) => `sentence_${family}_config.json`,
);
const TRANSFORMER = {
  max_seq_length: z.int().min(3).nullish(),
  do_lower_case: z.boolean().default(false),
  transformer_task: only("feature-extraction"),
  module_output_name: only("token_embeddings"),
  modality_config: z
    .strictObject({
      text: z.strictObject({ method: only("forward"), method_output_name: only("last_hidden_state") }),
    })
    .optional(),
  ...each("unpad_inputs backend", harmless),
  ...each("query_length document_length query_expansion tokenizer_name_or_path", unset),
  ...each(
    "model_args model_kwargs tokenizer_args processor_kwargs config_args config_kwargs processing_kwargs",
    z.strictObject(each("trust_remote_code add_pooling_layer", harmless)).nullish(),
  ),
};

const POOLING_OF_MODE = new Map(Object.entries<Pooling>({ cls: "cls", mean: "last-avg", max: "max" }));
const POOLING = {
  pooling_mode: z.union([z.string(), z.array(z.string())]).optional(),
  pooling_mode_cls_token: z.boolean().optional(),
  pooling_mode_mean_tokens: z.boolean().optional(),
  pooling_mode_max_tokens: z.boolean().optional(),
  include_prompt: z.boolean().default(true),
  ...each(
    "pooling_mode_mean_sqrt_len_tokens pooling_mode_weightedmean_tokens pooling_mode_lasttoken",
    z.literal(false).optional(),
  ),
  ...each("embedding_dimension word_embedding_dimension", harmless),
};

const ON_POOLED = each("module_input_name module_output_name", only("sentence_embedding"));
const DENSE = {
  activation_function: z
    .string()
    .regex(/^torch\.[\w.]*\.(?:Tanh|Identity)$/)
    .default("torch.nn.Tanh"),
  use_residual: z.boolean().default(false),
  ...each("in_features out_features bias", harmless),
  ...ON_POOLED,
};

/** Reads modules.json and the files beside it. A plain checkpoint has none, and gets no pooling or steps. */
export async function readSentenceConfig(files: ModelFiles): Promise<SentenceConfig> {
  const modules = await readSettings(files, "modules.json", modulesSchema, []);
  if (modules.length === 0)
    return { poolsPrompt: true, steps: [], lowerCase: false, prompts: { query: "", document: "" } };
  const names = modules.map(({ type }) => type.replace(MODULE_TYPE, ""));
  if (!RUNNABLE.test(names.join(" ")) || posix.join(modules[0].path, ".") !== ".")
    throw new InputError("transformer.unknownModules", { model: files.name, modules: names });

  const steps: Step[] = [];
  for (const [index, { type, path }] of modules.entries()) {
    const file = posix.join(path, "config.json");
    if (names[index] === "Dense") {
      const dense = await readKnownSettings(files, file, DENSE);
      steps.push({
        folder: path,
        tanh: dense.activation_function.endsWith("Tanh"),
        residual: dense.use_residual,
      });
    } else if (names[index] === "Normalize") {
      // Before it moved to this package it had no settings, so the hub need not be asked for them.
      if (type.includes(".base.")) await readKnownSettings(files, file, ON_POOLED, {});
      steps.push("normalize");
    }
  }
  return {
    steps,
    ...(await readPooling(files, posix.join(modules[1].path, "config.json"))),
    ...(await readTransformer(files)),
    ...(await readModel(files)),
  };
}

async function readPooling(files: ModelFiles, file: string) {
  const config = await readKnownSettings(files, file, POOLING);
  const flagged = [
    config.pooling_mode_cls_token && "cls",
    config.pooling_mode_max_tokens && "max",
    config.pooling_mode_mean_tokens && "mean",
  ].filter(Boolean);
  const mode = [config.pooling_mode ?? flagged].flat().join(" and ") || "mean";
  const pooling =
    POOLING_OF_MODE.get(mode) ?? refuseSetting(files.name, file, { pooling_mode: mode }, "pooling_mode");
  return { pooling, poolsPrompt: config.include_prompt };
}

async function readTransformer(files: ModelFiles) {
  let file: string | undefined;
  for (const name of TRANSFORMER_FILES) file ??= (await files.find(name)) && name;
  const config = await readKnownSettings(files, file ?? TRANSFORMER_FILES[0], TRANSFORMER, {});
  // Newer versions of the library keep the length with the tokenizer.
  const tokenizer = z.object({ model_max_length: z.number().optional() });
  const maxTokens =
    config.max_seq_length ??
    (await readSettings(files, "tokenizer_config.json", tokenizer, {})).model_max_length;
  return { maxTokens, lowerCase: config.do_lower_case };
}

async function readModel(files: ModelFiles) {
  const config = await readKnownSettings(files, "config_sentence_transformers.json", MODEL, {});
  // A prompt that is there but empty means none, and not the default one.
  const promptOf = (...names: string[]) =>
    config.prompts[
      [...names, config.default_prompt_name].find((name) => name && name in config.prompts) ?? ""
    ] ?? "";
  return {
    mostDimensions: config.truncate_dim ?? undefined,
    prompts: { query: promptOf("query"), document: promptOf("document", "passage", "corpus") },
  };
}
