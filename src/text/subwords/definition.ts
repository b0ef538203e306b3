import { InputError } from "../../core/errors.ts";
import type { ModelFiles } from "../../models/model-files.ts";
import { definitionSchema, type TokenizerDefinition } from "./schema.ts";
import { parseFile, readSettings, type TokenizerSettings } from "./settings.ts";
import { fromBpeFiles, fromWordPieceFiles } from "./vocabulary-files.ts";

/** Describes a model's tokenizer in plain JSON, from `tokenizer.json`, `vocab.txt`, or `vocab.json` and `merges.txt`. */
export async function tokenizerDefinition(files: ModelFiles): Promise<TokenizerDefinition> {
  const settings = await readSettings(files, "tokenizer_config.json");
  const saved = await files.json("tokenizer.json");
  const content =
    saved ?? (await fromWordPieceFiles(files, settings)) ?? (await fromBpeFiles(files, settings));
  if (content === undefined) {
    throw new InputError("text.tokenizerMissing", { model: files.name });
  }
  nameModelType(content);
  const definition = parseFile(definitionSchema, content, files, "tokenizer.json");
  // These two classes stand for "use tokenizer.json as it is".
  const generic = /^(?:PreTrainedTokenizerFast|TokenizersBackend)$/.test(settings.tokenizer_class ?? "");
  if (!saved || !generic) applySettings(definition, settings);
  return { ...definition, version: "1.0", truncation: null, padding: null };
}

/** Files from before 2021 leave the model's type to be told from its fields. */
function nameModelType(content: unknown): void {
  const model = (content as { model?: Record<string, unknown> } | null)?.model;
  if (typeof model !== "object" || model === null) return;
  model.type ??= model.merges ? "BPE" : Array.isArray(model.vocab) ? "Unigram" : "WordPiece";
}

/** Where the two files disagree, transformers follows `tokenizer_config.json`. */
function applySettings(definition: TokenizerDefinition, settings: TokenizerSettings): void {
  for (const step of definition.normalizer.normalizers) {
    if (step.type !== "BertNormalizer") continue;
    step.lowercase = settings.do_lower_case ?? step.lowercase;
    step.strip_accents = settings.strip_accents ?? step.strip_accents ?? null;
    step.handle_chinese_chars = settings.tokenize_chinese_chars ?? step.handle_chinese_chars;
  }
  for (const step of definition.pre_tokenizer.pretokenizers) {
    if (step.type === "ByteLevel") step.add_prefix_space = settings.add_prefix_space ?? step.add_prefix_space;
  }
  const added = new Map(definition.added_tokens.map((token) => [token.id, token]));
  for (const [key, token] of Object.entries(settings.added_tokens_decoder ?? {})) {
    added.set(Number(key), { ...token, id: Number(key) });
  }
  definition.added_tokens = [...added.values()].sort((a, b) => a.id - b.id);
}
