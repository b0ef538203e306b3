import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { refuseSetting } from "../model-settings.ts";

/** The names, in a checkpoint, of the parts of one block. */
export interface BlockNames {
  readonly query: string;
  readonly key: string;
  readonly value: string;
  readonly attended: string;
  readonly attendedNorm: string;
  readonly expand: string;
  readonly contract: string;
  readonly outputNorm: string;
}

/** What tells one BERT-family model from another, as plain data. */
export interface Architecture {
  readonly type: string;
  readonly hidden: number;
  readonly heads: number;
  readonly blocks: readonly BlockNames[];
  readonly activation: "gelu" | "gelu-tanh" | "relu";
  readonly epsilon: number;
  /** The most tokens in a sequence, and the row of the first one's position. */
  readonly maxTokens: number;
  readonly firstPosition: number;
  /** Tables whose first row is added to every token. */
  readonly constantEmbeddings: readonly string[];
  /** ALBERT's map from small embeddings to the hidden size. */
  readonly projection?: string;
  /** MPNet's table of attention biases by distance. */
  readonly relativeBias?: string;
  readonly pooler: string;
}

const size = z.int().min(1).max(100_000);

const configSchema = z.object({
  hidden_size: size,
  num_attention_heads: size,
  num_hidden_layers: size.max(200),
  max_position_embeddings: size,
  hidden_act: z.string().default("gelu"),
  layer_norm_eps: z.number().positive().default(1e-12),
  pad_token_id: z.int().nullish(),
  use_task_id: z.boolean().default(false),
  position_embedding_type: z.literal("absolute").optional(),
  num_hidden_groups: z.literal(1).optional(),
  inner_group_num: z.literal(1).optional(),
  is_decoder: z.literal(false).optional(),
});

type Config = z.output<typeof configSchema>;

const ACTIVATIONS = new Map(
  Object.entries<Architecture["activation"]>({
    gelu: "gelu",
    gelu_python: "gelu",
    gelu_new: "gelu-tanh",
    gelu_fast: "gelu-tanh",
    gelu_pytorch_tanh: "gelu-tanh",
    relu: "relu",
  }),
);

/** Block names from a prefix and each part's own name, in the order of `BlockNames`. */
function blockAt(prefix: string, parts: string): BlockNames {
  const [query, key, value, attended, attendedNorm, expand, contract, outputNorm] = parts
    .split(/\s+/)
    .map((part) => `${prefix}.${part}`);
  return { query, key, value, attended, attendedNorm, expand, contract, outputNorm };
}

export const SEGMENTS = "embeddings.token_type_embeddings";

const bert = ({ use_task_id }: Config) => ({
  block: (layer: number) =>
    blockAt(
      `encoder.layer.${layer}`,
      `attention.self.query attention.self.key attention.self.value attention.output.dense
      attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm`,
    ),
  constantEmbeddings: use_task_id ? [SEGMENTS, "embeddings.task_type_embeddings"] : [SEGMENTS],
});

const roberta = (config: Config) => ({ ...bert(config), firstPosition: (config.pad_token_id ?? 1) + 1 });

type Family = (config: Config) => Partial<Architecture> & { block: (layer: number) => BlockNames };

const FAMILIES: Readonly<Record<string, Family>> = {
  bert,
  ernie: bert,
  roberta,
  "xlm-roberta": roberta,
  albert: () => ({
    block: () =>
      blockAt(
        "encoder.albert_layer_groups.0.albert_layers.0",
        `attention.query attention.key attention.value attention.dense attention.LayerNorm ffn ffn_output
        full_layer_layer_norm`,
      ),
    constantEmbeddings: [SEGMENTS],
    projection: "encoder.embedding_hidden_mapping_in",
    pooler: "pooler",
  }),
  distilbert: () => ({
    block: (layer) =>
      blockAt(
        `transformer.layer.${layer}`,
        `attention.q_lin attention.k_lin attention.v_lin attention.out_lin sa_layer_norm ffn.lin1 ffn.lin2
        output_layer_norm`,
      ),
  }),
  mpnet: () => ({
    block: (layer) =>
      blockAt(
        `encoder.layer.${layer}`,
        `attention.attn.q attention.attn.k attention.attn.v attention.attn.o attention.LayerNorm
        intermediate.dense output.dense output.LayerNorm`,
      ),
    firstPosition: 2,
    relativeBias: "encoder.relative_attention_bias",
  }),
};

/** Reads a model's config.json. */
export function architectureOf(json: unknown, model: string): Architecture {
  const raw: Record<string, unknown> = Object(json);
  // Early checkpoints do not state their type.
  const type = String(raw.model_type ?? "bert");
  if (!Object.hasOwn(FAMILIES, type))
    throw new InputError("transformer.unknownArchitecture", { model, type, types: Object.keys(FAMILIES) });
  // DistilBERT has its own names for the same settings.
  const aliases = {
    hidden_size: raw.dim,
    num_attention_heads: raw.n_heads,
    num_hidden_layers: raw.n_layers,
    hidden_act: raw.activation,
  };
  const settings = { ...aliases, ...raw };
  const refuse = (setting: string) => refuseSetting(model, "config.json", settings, setting);
  const parsed = configSchema.safeParse(settings);
  const config = parsed.data ?? refuse(String(parsed.error?.issues[0].path[0]));

  const { block, firstPosition = 0, ...particulars } = FAMILIES[type](config);
  return {
    type,
    hidden: config.hidden_size,
    heads: config.num_attention_heads,
    blocks: Array.from({ length: config.num_hidden_layers }, (_, layer) => block(layer)),
    activation: ACTIVATIONS.get(config.hidden_act) ?? refuse("hidden_act"),
    epsilon: config.layer_norm_eps,
    maxTokens: config.max_position_embeddings - firstPosition,
    firstPosition,
    constantEmbeddings: [],
    pooler: "pooler.dense",
    ...particulars,
  };
}
