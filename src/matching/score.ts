import { type Batch, type BatchOptions, mapBatches } from "../compute/stream.ts";
import { OptionError } from "../core/options.ts";
import { type RunOptions, runOf } from "../core/run.ts";
import type { Article } from "./concepts/article.ts";
import type { InteractionGraph } from "./concepts/graph.ts";
import type { Pool } from "./concepts/pool.ts";
import { evidenceOf, rounded } from "./evidence.ts";
import { embed, exampleOf } from "./model/example.ts";
import type { Matcher } from "./model/matcher.ts";
import { compileMatcher, sigmoid } from "./model/network.ts";
import { ordered } from "./model/similarities.ts";
import { graphOf, isReversed, type PairParts, readPair } from "./pairs.ts";
import type { PairMatch } from "./result.ts";

export interface Scoring {
  readonly model: Matcher;
  readonly threshold: number;
  readonly evidence: boolean;
}

export type Stream<T> = Iterable<T> | AsyncIterable<T>;

const BATCH_CHARACTERS = 200_000;
/** What a pair costs however short it is, in characters. */
const PAIR_OVERHEAD = 1000;
const REPRINT_SHARE = 0.9;

/** Scores a stream of pairs on all cores, in flat memory and in order. */
export function scorePairs<Item>(
  items: Stream<Item>,
  partsOf: (item: Item, index: number) => PairParts,
  scoring: Scoring,
  run: BatchOptions,
): AsyncGenerator<[Item, PairMatch]> {
  async function* inBatches(): AsyncGenerator<Batch<Item, Scoring & { pairs: PairParts[] }>> {
    let [held, pairs, size, index]: [Item[], PairParts[], number, number] = [[], [], 0, 0];
    const batch = (first = index - held.length + 1, last = index) => ({
      items: held,
      task: { ...scoring, pairs },
      ids: () => [`pairs ${first} to ${last}`],
    });
    for await (const item of items) {
      const [a, b] = partsOf(item, index++);
      held.push(item);
      pairs.push([a, b]);
      size += a.text.length + b.text.length + PAIR_OVERHEAD;
      if (size < BATCH_CHARACTERS) continue;
      yield batch();
      [held, pairs, size] = [[], [], 0];
    }
    if (held.length > 0) yield batch();
  }
  // An encoder cannot pass to another thread or machine, and spreads its own work.
  const isResident = Boolean(scoring.model.wordVectors || scoring.model.encoder);
  if (isResident && run.runner?.isRemote)
    throw new OptionError("queue", "cannot take a matcher with an encoder or word vectors. Leave it out.");
  return mapBatches(
    { module: import.meta.url, run: scoreBatch, isResident },
    inBatches(),
    isResident ? runOf(run) : run,
  );
}

export async function scoreBatch(
  task: Scoring & { pairs: PairParts[] },
  run: RunOptions = {},
): Promise<PairMatch[]> {
  const { model: matcher, threshold } = task;
  const pairs = task.pairs.map((parts) => readPair(parts, matcher));
  const scoreOf = await scorerOf(pairs.flat(), matcher, run);
  return Promise.all(
    pairs.map((pair) => {
      const graph = graphOf(pair, matcher);
      const evidence = task.evidence ? evidenceOf(graph, isReversed(pair) ? [1, 0] : [0, 1]) : noEvidence();
      return scoreOf(graph).then((score) => ({ score, match: score >= threshold, ...evidence }));
    }),
  );
}

/**
 * Makes a function that scores the graph of any two of some articles. The network takes one pair at a time, so that not
 * even the last bit of a score depends on the batch. Await many scores together: runs in a row take a third of the time.
 */
export async function scorerOf(
  articles: readonly Article[],
  matcher: Matcher,
  run: RunOptions,
): Promise<(graph: InteractionGraph) => Promise<number>> {
  const [logOddsOf, embeddings] = [await compileMatcher(matcher), await embed(articles, matcher, run)];
  const scoreOf = ([logOdds]: Float32Array) => rounded(sigmoid(logOdds));
  return async (graph) =>
    obviousScore(graph.pool, matcher) ?? logOddsOf([exampleOf(graph, matcher, embeddings)]).then(scoreOf);
}

/** Labelled pairs hold no reprints, and none without a word in common, so a matcher would only guess at those. */
function obviousScore(
  { articles: [a, b], kinds }: Pool,
  { wordVectors, encoder }: Matcher,
): number | undefined {
  const [fewer, more] = ordered(a.terms.keys.length, b.terms.keys.length);
  // A reprint may add a line, but changes no word.
  const isReprint = kinds.length === more && fewer > REPRINT_SHARE * more;
  if (isReprint || a.text === b.text) return 1;
  const sharesNoTerm = kinds.length === fewer + more;
  return sharesNoTerm && !wordVectors && !encoder ? 0 : undefined;
}

function noEvidence() {
  const none = () => ({ both: [], a: [], b: [] });
  return { concepts: [], links: [], facts: { names: none(), numbers: none(), dates: none() } };
}
