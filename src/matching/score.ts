import { type Batch, type BatchOptions, mapBatches } from "../compute/stream.ts";
import { OptionError } from "../core/options.ts";
import { type RunOptions, runOf } from "../core/run.ts";
import { evidenceOf } from "./evidence.ts";
import type { Matcher } from "./model/matcher.ts";
import { comparable, type PairParts, readPair } from "./pairs.ts";
import type { PairMatch } from "./result.ts";
import { scorerOf } from "./scorer.ts";

interface Scoring {
  readonly model: Matcher;
  readonly threshold: number;
  readonly evidence: boolean;
}

export type Stream<T> = Iterable<T> | AsyncIterable<T>;

const BATCH_CHARACTERS = 200_000;
/** What a pair costs however short it is, in characters. */
const PAIR_OVERHEAD = 1000;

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
  if (isResident && run.executor?.isRemote) throw new OptionError("queue", "match.notOnQueue");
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
  const scoresOf = await scorerOf(pairs.flat(), matcher, run);
  // One pair a run, so that not even the last bit of a score depends on the batch. Awaiting them together saves time.
  return Promise.all(
    pairs.map(async (pair) => {
      const evidence = task.evidence ? evidenceOf(pair, matcher.design) : noEvidence();
      const [score] = await scoresOf([comparable(pair)]);
      return { score, match: score >= threshold, ...evidence };
    }),
  );
}

function noEvidence() {
  const none = () => ({ both: [], a: [], b: [] });
  return {
    concepts: [],
    links: [],
    facts: { names: none(), numbers: none(), dates: none() },
    marks: { a: [], b: [] },
  };
}
