import { InputError } from "../../core/errors.ts";
import { bpe } from "./bpe.ts";
import type { ModelDefinition } from "./schema.ts";
import { unigram } from "./unigram.ts";
import { wordPiece } from "./word-piece.ts";

/** Appends one word's ids to `ids`. */
type WordEncoder = (word: string, ids: number[]) => void;

export interface SubwordModel {
  readonly encode: WordEncoder;
  readonly unknownId: number | undefined;
  readonly size: number;
}

const MOST_CACHED_WORDS = 100_000;

/** V8 keeps a longer substring as a view, which in a cache would keep its whole document alive. */
const LONGEST_CACHED_WORD = 12;

export function createModel(model: ModelDefinition): SubwordModel {
  if (model.type === "Unigram") {
    const unknownId = model.unk_id ?? undefined;
    return { encode: cached(unigram(model, unknownId)), unknownId, size: model.vocab.length };
  }
  const { vocab } = model;
  const idOf = (token: string) => (Object.hasOwn(vocab, token) ? vocab[token] : undefined);
  const size = Object.values(vocab).reduce((most, id) => Math.max(most, id + 1), 0);
  if (model.type === "BPE") {
    const unknownId = model.unk_token ? idOf(model.unk_token) : undefined;
    return { encode: cached(bpe(model, unknownId)), unknownId, size };
  }
  const unknownId = idOf(model.unk_token);
  if (unknownId === undefined) {
    throw new InputError("text.tokenizerUnknownToken", { token: model.unk_token });
  }
  if (model.type === "WordPiece") return { encode: wordPiece(model, unknownId), unknownId, size };
  return { encode: (word, ids) => ids.push(idOf(word) ?? unknownId), unknownId, size };
}

function cached(encode: WordEncoder): WordEncoder {
  const cache = new Map<string, number[]>();
  return (word, ids) => {
    if (word.length > LONGEST_CACHED_WORD) return encode(word, ids);
    const known = cache.get(word);
    if (known) {
      for (const id of known) ids.push(id);
      return;
    }
    const start = ids.length;
    encode(word, ids);
    if (cache.size === MOST_CACHED_WORDS) cache.clear();
    cache.set(word, ids.slice(start));
  };
}
