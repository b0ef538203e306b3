import { z } from "zod";

// The parts of the `tokenizer.json` format that BERT-family and Model2Vec models use. Anything else is refused
// rather than approximated. Objects keep the fields that we ignore, so that Python can load what we save.

const id = z.int().min(0);
const kind = <Name extends string, Shape extends z.ZodRawShape>(type: Name[], shape: Shape) =>
  z.looseObject({ type: z.literal(type), ...shape });

const normalizerStep = z.discriminatedUnion("type", [
  kind(["BertNormalizer"], {
    clean_text: z.boolean(),
    handle_chinese_chars: z.boolean(),
    strip_accents: z.boolean().nullish(),
    lowercase: z.boolean(),
  }),
  kind(["NFC", "NFD", "NFKC", "NFKD"], {}),
  kind(["Lowercase"], {}),
  kind(["StripAccents"], {}),
  kind(["Strip"], { strip_left: z.boolean(), strip_right: z.boolean() }),
  kind(["Precompiled"], { precompiled_charsmap: z.string().nullable() }),
  kind(["Replace"], {
    pattern: z.union([z.object({ String: z.string() }), z.object({ Regex: z.string() })]),
    content: z.string(),
  }),
]);

const preTokenizerStep = z.discriminatedUnion("type", [
  kind(["BertPreTokenizer"], {}),
  kind(["Whitespace"], {}),
  kind(["WhitespaceSplit"], {}),
  kind(["ByteLevel"], { add_prefix_space: z.boolean(), use_regex: z.boolean().optional() }),
  kind(["Metaspace"], {
    replacement: z.string().length(1),
    add_prefix_space: z.boolean().optional(),
    prepend_scheme: z.enum(["always", "never"]).optional(),
    split: z.boolean().optional(),
  }),
]);

const postProcessorStep = z.discriminatedUnion("type", [
  kind(["ByteLevel"], {}),
  kind(["BertProcessing", "RobertaProcessing"], {
    cls: z.tuple([z.string(), id]),
    sep: z.tuple([z.string(), id]),
  }),
  kind(["TemplateProcessing"], {
    single: z.array(z.looseObject({ SpecialToken: z.looseObject({ id: z.string() }).optional() })),
    special_tokens: z.record(z.string(), z.looseObject({ ids: z.array(id) })),
  }),
]);

// A schema for each of 250,000 entries would cost more than loading them.
const isId = (value: unknown) => Number.isInteger(value) && (value as number) >= 0;
const listOf = <Item>(isItem: (item: unknown) => boolean) =>
  z.custom<Item[]>((list) => Array.isArray(list) && list.every(isItem));
const idsByToken = z.custom<Record<string, number>>(
  (vocab) => typeof vocab === "object" && vocab !== null && Object.values(vocab).every(isId),
);

const model = z.discriminatedUnion("type", [
  kind(["WordPiece"], {
    vocab: idsByToken,
    unk_token: z.string(),
    continuing_subword_prefix: z.string().default("##"),
    max_input_chars_per_word: id.default(100),
  }),
  kind(["WordLevel"], { vocab: idsByToken, unk_token: z.string() }),
  kind(["BPE"], {
    vocab: idsByToken,
    merges: listOf<string | [string, string]>((merge) => typeof merge === "string" || Array.isArray(merge)),
    unk_token: z.string().nullish(),
    fuse_unk: z.boolean().optional(),
    ignore_merges: z.boolean().optional(),
    continuing_subword_prefix: z.literal("").nullish(),
    end_of_word_suffix: z.literal("").nullish(),
    byte_fallback: z.literal(false).optional(),
  }),
  kind(["Unigram"], {
    vocab: listOf<[string, number]>(
      (entry) => Array.isArray(entry) && typeof entry[0] === "string" && typeof entry[1] === "number",
    ),
    unk_id: id.nullish(),
    byte_fallback: z.literal(false).optional(),
  }),
]);

export const addedToken = z.object({
  id,
  content: z.string(),
  single_word: z.boolean().default(false),
  lstrip: z.boolean().default(false),
  rstrip: z.boolean().default(false),
  normalized: z.boolean().default(false),
  special: z.boolean().default(false),
});

/** Every stage is given as one flat sequence, whatever its form in the file. */
function sequence<Key extends string, Step extends z.ZodType>(key: Key, step: Step) {
  const flatten = (stage: unknown): unknown[] => {
    const steps = (stage as Record<string, unknown> | null | undefined)?.[key];
    return Array.isArray(steps) ? steps.flatMap(flatten) : stage ? [stage] : [];
  };
  const steps = { [key]: z.array(step) } as Record<Key, z.ZodArray<Step>>;
  return z.preprocess((stage) => ({ type: "Sequence", [key]: flatten(stage) }), kind(["Sequence"], steps));
}

export const definitionSchema = z.looseObject({
  added_tokens: z.array(addedToken).default([]),
  normalizer: sequence("normalizers", normalizerStep),
  pre_tokenizer: sequence("pretokenizers", preTokenizerStep),
  post_processor: sequence("processors", postProcessorStep),
  model,
});

/** Plain JSON, valid as a `tokenizer.json`. */
export type TokenizerDefinition = z.output<typeof definitionSchema>;
export type AddedToken = z.output<typeof addedToken>;
export type NormalizerStep = z.output<typeof normalizerStep>;
export type PreTokenizerStep = z.output<typeof preTokenizerStep>;
export type PostProcessorStep = z.output<typeof postProcessorStep>;
export type ModelDefinition<Type = z.output<typeof model>["type"]> = z.output<typeof model> & { type: Type };
