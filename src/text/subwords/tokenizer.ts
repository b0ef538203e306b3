import { addedTokenSplitter } from "./added-tokens.ts";
import { createModel } from "./models.ts";
import { createNormalizer } from "./normalizers.ts";
import { createPreTokenizer } from "./pre-tokenizers.ts";
import type { PostProcessorStep, TokenizerDefinition } from "./schema.ts";

export { tokenizerDefinition } from "./definition.ts";
export type { TokenizerDefinition };

export interface SubwordTokenizer {
  /** Ids without special tokens, never truncated or padded. */
  encode(text: string): number[];
  /** The special ids that go before and after one sequence. */
  readonly before: readonly number[];
  readonly after: readonly number[];
  readonly unknownId: number | undefined;
  /** One more than the largest id. */
  readonly size: number;
}

/**
 * Runs the pipeline of Hugging Face's Rust `tokenizers`, which Python uses, and gives the same ids.
 * We have our own because the JavaScript port only approximates SentencePiece's normalization and is many
 * times slower, and the native binding has no synchronous call.
 */
export async function createTokenizer(definition: TokenizerDefinition): Promise<SubwordTokenizer> {
  const added = definition.added_tokens;
  const normalize = createNormalizer(definition.normalizer.normalizers);
  const splitWords = createPreTokenizer(definition.pre_tokenizer.pretokenizers);
  const model = createModel(definition.model);
  const splitRaw = addedTokenSplitter(added.filter((token) => !token.normalized));
  const splitNormalized = addedTokenSplitter(
    added
      .filter((token) => token.normalized)
      .map((token) => ({ ...token, content: normalize(token.content) })),
  );

  function encode(text: string): number[] {
    const ids: number[] = [];
    // A lone surrogate has no UTF-8 form.
    for (const raw of splitRaw(text.replace(/\p{Cs}/gu, "\ufffd"))) {
      for (const part of typeof raw === "number" ? [raw] : splitNormalized(normalize(raw))) {
        if (typeof part === "number") ids.push(part);
        else for (const word of splitWords(part)) model.encode(word, ids);
      }
    }
    return ids;
  }

  const size = added.reduce((most, { id }) => Math.max(most, id + 1), model.size);
  return { encode, ...frame(definition.post_processor.processors), unknownId: model.unknownId, size };
}

function frame(steps: readonly PostProcessorStep[]): Pick<SubwordTokenizer, "before" | "after"> {
  const before: number[] = [];
  const after: number[] = [];
  for (const step of steps) {
    if (step.type === "TemplateProcessing") {
      const ids = step.single.map(({ SpecialToken: token }) => token && step.special_tokens[token.id]?.ids);
      const text = step.single.findIndex((piece) => !piece.SpecialToken);
      before.unshift(...ids.slice(0, text).flatMap((piece) => piece ?? []));
      after.push(...ids.slice(text).flatMap((piece) => piece ?? []));
    } else if (step.type !== "ByteLevel") {
      before.unshift(step.cls[1]);
      after.push(step.sep[1]);
    }
  }
  return { before, after };
}
