import { range, sum } from "../core/arrays.ts";
import { checkpoint, type RunOptions } from "../core/run.ts";
import type { Sequence } from "../encoders/transformer/trainable/sequences.ts";
import type { Writer } from "../encoders/transformer/trainable/writer.ts";
import type { Decoder } from "./decoder.ts";

/** A draft goes on with at most this many tokens, which keeps the drafts from being all alike. */
const CHOICES = 4;
const LEAST_LIKELIHOOD = Math.log(1e-3);
/** The likeliest texts are short and vague, so each key token that a draft keeps adds this to its log probability. */
const KEEPING_BONUS = 3;

export interface Written {
  readonly tokens: readonly number[];
  /** The log probability of each token, and once it is finished, of its end. */
  readonly likelihoods: readonly number[];
  readonly score: number;
}

export interface Search extends RunOptions {
  /** How many drafts to keep at each step. */
  readonly width: number;
  readonly longest: number;
  /** The tokens of the source that carry its meaning, each as often as it has them. */
  readonly keyTokens: readonly number[];
}

const countOf = (id: number, tokens: readonly number[]) => tokens.filter((token) => token === id).length;

/** How many of the key tokens a text lacks. */
export const lostCount = (keyTokens: readonly number[], tokens: readonly number[]) =>
  sum([...new Set(keyTokens)].map((id) => Math.max(0, countOf(id, keyTokens) - countOf(id, tokens))));

const best = <T extends Written>(drafts: readonly T[], count: number) =>
  drafts.toSorted((a, b) => b.score - a.score).slice(0, count);

/** The best texts to follow a source, by beam search. One that does not end in time is left out. */
export async function searchTexts(
  model: Writer,
  decoder: Decoder,
  source: Sequence,
  { width, longest, keyTokens, ...run }: Search,
): Promise<Written[]> {
  const [end] = model.tokenizer.after;
  const banned = new Set(
    Object.entries(model.vocabulary).flatMap(([token, id]) =>
      /^\[\w+]$/.test(token) && id !== end ? id : [],
    ),
  );

  function continuations<T extends Written>(draft: T, next: Float32Array): T[] {
    const { tokens, likelihoods, score } = draft;
    const found: T[] = [];
    for (let id = 0; id < next.length; id++) {
      const likelihood = next[id];
      if (likelihood < LEAST_LIKELIHOOD || banned.has(id)) continue;
      const [used, wanted] = [countOf(id, tokens), countOf(id, keyTokens)];
      // To say a key word more often than the source does is to stutter.
      if (wanted > 0 && used >= countOf(id, source.ids)) continue;
      const gain = likelihood + (used < wanted ? KEEPING_BONUS : 0);
      found.push({
        ...draft,
        tokens: [...tokens, id],
        likelihoods: [...likelihoods, likelihood],
        score: score + gain,
      });
    }
    return best(found, CHOICES);
  }

  const reader = decoder.start();
  let drafts = [{ tokens: range(0), likelihoods: range(0), score: 0, path: reader.addSource(source) }];
  const finished: Written[] = [];
  for (let length = 0; drafts.length > 0 && length <= longest; length++) {
    await checkpoint(run, "Writing", length, longest);
    const next = await reader.predict(drafts.map(({ path }) => path));
    const longer = drafts.flatMap((draft, at) => continuations(draft, next[at]));
    const [ended, open] = [true, false].map((is) =>
      longer.filter(({ tokens }) => (tokens[length] === end) === is),
    );
    finished.push(
      ...ended.map(({ tokens, likelihoods, score }) => ({ tokens: tokens.slice(0, -1), likelihoods, score })),
    );
    const least = best(finished, width)[width - 1]?.score ?? -Infinity;
    drafts = best(open, width)
      .filter(({ score, tokens }) => score + KEEPING_BONUS * lostCount(keyTokens, tokens) > least)
      .map((draft) => ({ ...draft, path: reader.add(draft.path, draft.tokens[length]) }));
  }
  return best(finished, width);
}

/** The log probability of each token of a text, and of its end, after a source. */
export async function likelihoodsOf(
  model: Writer,
  decoder: Decoder,
  source: Sequence,
  tokens: readonly number[],
): Promise<number[]> {
  const reader = decoder.start();
  const paths = [reader.addSource(source)];
  for (const [at, id] of tokens.entries()) paths.push(reader.add(paths[at], id));
  const next = await reader.predict(paths);
  return [...tokens, ...model.tokenizer.after].map((id, at) => next[at][id]);
}
