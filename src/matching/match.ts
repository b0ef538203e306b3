import type { Executor } from "../compute/stream.ts";
import { InputError } from "../core/errors.ts";
import { parseOptions } from "../core/options.ts";
import { notify, runOf } from "../core/run.ts";
import type { Document, Parts } from "../text/document.ts";
import { chooseMatcher } from "./model/storage.ts";
import { type MatchOptions, matchOptions, type Pair } from "./options.ts";
import { type PairParts, partsOfPair } from "./pairs.ts";
import type { PairMatch } from "./result.ts";
import { type Stream, scoreBatch, scorePairs } from "./score.ts";

/** Whether two articles report the same event or story, and why. */
export async function match(a: Document, b: Document, options: MatchOptions = {}): Promise<PairMatch> {
  const { scoring, run, check } = await prepare(options);
  run.signal?.throwIfAborted();
  const [result] = await scoreBatch({ ...scoring, pairs: [check(partsOfPair({ a, b }))] }, run);
  return result;
}

/** The same for each of a stream of pairs, in order, on all cores. */
export async function* matchPairs<P extends Pair>(
  pairs: Stream<P>,
  options: MatchOptions = {},
  executor?: Executor,
): AsyncGenerator<{ pair: P } & PairMatch> {
  if (
    typeof pairs !== "object" ||
    !(Symbol.iterator in Object(pairs) || Symbol.asyncIterator in Object(pairs))
  )
    throw new InputError("match.notPairs");
  const { scoring, run, check } = await prepare(options);
  const total = Array.isArray(pairs) ? pairs.length : Infinity;
  let done = 0;
  for await (const [pair, result] of scorePairs(pairs, (each, at) => check(partsOfPair(each, at)), scoring, {
    ...run,
    executor,
  })) {
    yield { pair, ...result };
    run.onProgress?.({ stage: "Pairs", done: ++done, total });
  }
}

async function prepare(options: MatchOptions) {
  const settings = parseOptions(matchOptions, options);
  const matcher = await chooseMatcher(settings);
  let isTold = Boolean(matcher.encoder) || !settings.onNote;
  /** Says, once, that a translation may go unnoticed. */
  const check = (pair: PairParts) => {
    if (isTold || isChinese(pair[0]) === isChinese(pair[1])) return pair;
    isTold = true;
    notify(settings, "match.twoLanguages");
    return pair;
  };
  const { threshold, evidence } = settings;
  return { scoring: { model: matcher, threshold, evidence }, run: runOf(settings), check };
}

const isChinese = ({ title, text }: Parts) => /\p{sc=Han}{4}/u.test(title + text.slice(0, 300));
