import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import type { ModelFiles } from "../../models/model-files.ts";
import { addedToken } from "./schema.ts";

const token = addedToken.omit({ id: true });
const namedToken = z.preprocess((value) => (typeof value === "string" ? { content: value } : value), token);

const settingsSchema = z.object({
  tokenizer_class: z.string().nullish(),
  do_lower_case: z.boolean().nullish(),
  strip_accents: z.boolean().nullish(),
  tokenize_chinese_chars: z.boolean().nullish(),
  add_prefix_space: z.boolean().nullish(),
  unk_token: namedToken.nullish(),
  cls_token: namedToken.nullish(),
  sep_token: namedToken.nullish(),
  pad_token: namedToken.nullish(),
  mask_token: namedToken.nullish(),
  additional_special_tokens: z.array(namedToken).nullish(),
  added_tokens_decoder: z.record(z.string().regex(/^\d+$/), token).nullish(),
});

/** What transformers saves beside a vocabulary, in `tokenizer_config.json` and `special_tokens_map.json`. */
export type TokenizerSettings = z.output<typeof settingsSchema>;

export async function readSettings(files: ModelFiles, file: string): Promise<TokenizerSettings> {
  return parseFile(settingsSchema, (await files.json(file)) ?? {}, files, file);
}

/** Checks the content of a tokenizer's file, and names the first field that cannot be used. */
export function parseFile<Schema extends z.ZodType>(
  schema: Schema,
  content: unknown,
  files: ModelFiles,
  file: string,
): z.output<Schema> {
  const result = schema.safeParse(content, { reportInput: true });
  if (result.success) return result.data;
  const [{ path, input }] = result.error.issues;
  const type = (input as { type?: unknown } | null | undefined)?.type;
  const field = path.join(".") + (path.length > 0 && typeof type === "string" ? `: ${type}` : "");
  throw new InputError("text.tokenizerFile", { model: files.name, file, field });
}
