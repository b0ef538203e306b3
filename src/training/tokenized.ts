import { forEachWithBreaks, notify, type RunOptions } from "../core/run.ts";
import type { Sequencer } from "../encoders/transformer/trainable/sequences.ts";
import type { TextPair } from "./options.ts";

/** Pairs by the numbers of their texts. Texts with the same tokens have the same number. */
export interface Tokenized {
  readonly tokens: readonly (readonly number[])[];
  readonly pairs: readonly { readonly a: number; readonly b: number; readonly negative?: number }[];
}

export async function tokenizePairs(
  given: readonly TextPair[],
  sequencer: Sequencer,
  maxTokens: number,
  run: RunOptions,
): Promise<Tokenized> {
  const tokens: number[][] = [];
  const numbers = new Map<string, number>();
  let cutTexts = 0;
  function numberOf(text: string): number {
    const all = sequencer.tokensOf(text);
    const kept = all.slice(0, maxTokens);
    const key = kept.join();
    if (!numbers.has(key) && kept.length < all.length) cutTexts++;
    const number = numbers.get(key) ?? tokens.push(kept) - 1;
    numbers.set(key, number);
    return number;
  }

  const pairs: Tokenized["pairs"][number][] = [];
  await forEachWithBreaks(given, run, "Reading", ({ a, b, negative }) => {
    const first = numberOf(a);
    pairs.push({
      a: first,
      b: a === b ? first : numberOf(b),
      negative: negative?.trim() ? numberOf(negative) : undefined,
    });
  });
  if (cutTexts > 0) notify(run, "training.cut", { tokens: maxTokens, count: cutTexts, total: tokens.length });
  return { tokens, pairs };
}
