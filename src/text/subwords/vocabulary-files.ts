import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { type ModelFiles, readModelText } from "../../models/model-files.ts";
import { parseFile, readSettings, type TokenizerSettings } from "./settings.ts";

type Vocabulary = Record<string, number>;

const vocabularySchema = z.record(z.string(), z.int().min(0));

const BERT_TOKENS = { unk: "[UNK]", cls: "[CLS]", sep: "[SEP]", pad: "[PAD]", mask: "[MASK]" };
const ROBERTA_TOKENS = { unk: "<unk>", cls: "<s>", sep: "</s>", pad: "<pad>", mask: "<mask>" };
const MPNET_TOKENS = { ...ROBERTA_TOKENS, unk: "[UNK]" };

/** The `tokenizer.json` that transformers makes from a `vocab.txt`; undefined if there is none. */
export async function fromWordPieceFiles(files: ModelFiles, settings: TokenizerSettings): Promise<unknown> {
  const lines = await readLines(files, "vocab.txt");
  if (!lines) return undefined;
  const vocab = Object.fromEntries(lines.map((token, id) => [token, id]));
  const defaults =
    "[CLS]" in vocab && !settings.tokenizer_class?.startsWith("MPNet") ? BERT_TOKENS : MPNET_TOKENS;
  const { unknown, ...special } = await specialTokens(files, settings, vocab, defaults);
  return {
    ...special,
    normalizer: { type: "BertNormalizer", clean_text: true, handle_chinese_chars: true, lowercase: true },
    pre_tokenizer: { type: "BertPreTokenizer" },
    model: { type: "WordPiece", vocab, unk_token: unknown },
  };
}

/** The `tokenizer.json` that transformers makes from a `vocab.json` and `merges.txt`; undefined without both. */
export async function fromBpeFiles(files: ModelFiles, settings: TokenizerSettings): Promise<unknown> {
  const content = await files.json("vocab.json");
  const lines = content === undefined ? undefined : await readLines(files, "merges.txt");
  if (!lines) return undefined;
  const vocab = parseFile(vocabularySchema, content, files, "vocab.json");
  const { unknown: _, ...special } = await specialTokens(files, settings, vocab, ROBERTA_TOKENS);
  return {
    ...special,
    pre_tokenizer: { type: "ByteLevel", add_prefix_space: false, trim_offsets: true },
    model: { type: "BPE", vocab, merges: lines.filter((line) => line && !line.startsWith("#version")) },
  };
}

/** Only line feeds end a line: Chinese vocabularies have U+2028 as a token. */
async function readLines(files: ModelFiles, file: string): Promise<string[] | undefined> {
  const path = await files.find(file);
  return path === undefined ? undefined : (await readModelText(path)).replace(/\r?\n$/, "").split(/\r?\n/);
}

async function specialTokens(
  files: ModelFiles,
  settings: TokenizerSettings,
  vocab: Vocabulary,
  defaults: typeof BERT_TOKENS,
) {
  const named = { ...settings, ...(await readSettings(files, "special_tokens_map.json")) };
  const added = parseFile(
    vocabularySchema,
    (await files.json("added_tokens.json")) ?? {},
    files,
    "added_tokens.json",
  );
  const ids = new Map(Object.entries({ ...vocab, ...added }));
  const role = (name: keyof typeof defaults) => {
    const token = named[`${name}_token`] ?? { content: defaults[name] };
    // RoBERTa's and MPNet's mask stands for a word with the space before it.
    return token.content === "<mask>" ? { ...token, lstrip: true } : token;
  };
  const required = (name: keyof typeof defaults) => {
    const { content } = role(name);
    if (ids.has(content)) return [content, ids.get(content)];
    throw new InputError("text.tokenizerToken", { model: files.name, token: content });
  };

  const special = [role("unk"), role("cls"), role("sep"), role("pad"), role("mask")];
  // A later description of a token overrides an earlier one.
  const tokens = [
    ...Object.entries(added).map(([content, id]) => ({ id, content, normalized: true })),
    ...[...special, ...(named.additional_special_tokens ?? [])]
      .filter(({ content }) => ids.has(content))
      .map((token) => ({ ...token, id: ids.get(token.content), special: true })),
  ];
  return {
    unknown: required("unk")[0],
    added_tokens: [...new Map(tokens.map((token) => [token.content, token])).values()],
    post_processor: { type: "BertProcessing", cls: required("cls"), sep: required("sep") },
  };
}
