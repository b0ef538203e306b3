import { posix } from "node:path";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import type { ModelFiles } from "../../models/model-files.ts";
import { readSettings } from "../model-settings.ts";
import type { Pooling } from "./pooling.ts";

/** A layer after pooling: a dense one with its weights' folder, or scaling to unit length. */
export type Step = { readonly folder: string; readonly tanh: boolean } | "normalize";

/** How a folder of sentence-transformers says its model should be used. */
export interface SentenceConfig {
  readonly pooling?: Pooling;
  readonly poolsPrompt: boolean;
  readonly steps: readonly Step[];
  readonly maxTokens?: number;
  readonly lowerCase: boolean;
  readonly prompts: Readonly<Record<"query" | "document", string>>;
}

export const modulesSchema = z.array(
  z.object({ type: z.string().transform((type) => type.split(".").at(-1)), path: z.string() }),
);
const generalSchema = z.object({
  max_seq_length: z.int().min(3).nullish(),
  do_lower_case: z.boolean().default(false),
});
const tokenizerSchema = z.object({ model_max_length: z.number().optional() });
const promptSchema = z.object({
  prompts: z.record(z.string(), z.string().nullable()).default({}),
  default_prompt_name: z.string().nullish(),
});
const poolingSchema = z.looseObject({
  pooling_mode: z.union([z.string(), z.array(z.string())]).optional(),
  include_prompt: z.boolean().default(true),
});
const denseSchema = z.object({ activation_function: z.string().default("Tanh") });

const POOLING_OF_MODE = new Map(Object.entries<Pooling>({ cls: "cls", mean: "last-avg", max: "max" }));

/** Reads modules.json and the files beside it. A plain checkpoint has none, and gets no pooling or steps. */
export async function readSentenceConfig(files: ModelFiles): Promise<SentenceConfig> {
  const modules = await readSettings(files, "modules.json", modulesSchema, []);
  const prompts = { query: "", document: "" };
  if (modules.length === 0) return { poolsPrompt: true, steps: [], lowerCase: false, prompts };

  const refuse = (what: string): never => {
    throw new InputError(`${files.name} uses ${what}, which wenmai cannot run. Choose another model.`);
  };
  const steps: Step[] = [];
  let pooled: Pick<SentenceConfig, "pooling" | "poolsPrompt"> = { poolsPrompt: true };
  for (const { type, path } of modules) {
    const file = posix.join(path, "config.json");
    if (type === "Pooling") {
      const config = await readSettings(files, file, poolingSchema, {});
      const flagged = Object.keys(config).flatMap(
        (key) => (config[key] === true && /^pooling_mode_(.*?)(?:_tokens?)?$/.exec(key)?.[1]) || [],
      );
      const mode = [config.pooling_mode ?? flagged].flat().join(" and ") || "mean";
      pooled = {
        pooling: POOLING_OF_MODE.get(mode) ?? refuse(`the pooling "${mode}"`),
        poolsPrompt: config.include_prompt,
      };
    } else if (type === "Dense") {
      const { activation_function: activation } = await readSettings(files, file, denseSchema, {});
      if (!/(?:Tanh|Identity)$/.test(activation)) refuse(`the activation ${activation}`);
      steps.push({ folder: path, tanh: activation.endsWith("Tanh") });
    } else if (type === "Normalize") steps.push("normalize");
    else if (type !== "Transformer") refuse(`a ${type} module`);
  }

  const general = await readSettings(files, "sentence_bert_config.json", generalSchema, {});
  // Newer versions of the library keep the length with the tokenizer.
  const maxTokens =
    general.max_seq_length ??
    (await readSettings(files, "tokenizer_config.json", tokenizerSchema, {})).model_max_length;
  const named = await readSettings(files, "config_sentence_transformers.json", promptSchema, {});
  const promptOf = (...names: string[]) =>
    [...names, named.default_prompt_name ?? ""].map((name) => named.prompts[name]).find(Boolean) ?? "";
  return {
    ...pooled,
    steps,
    maxTokens,
    lowerCase: general.do_lower_case,
    prompts: { query: promptOf("query"), document: promptOf("document", "passage", "corpus") },
  };
}
