/** Average linkage on a sample of the pairs, which asks for more scores only where a merge is in question. */
import TinyQueue from "tinyqueue";
import { range } from "../../core/arrays.ts";
import { scramble } from "../../core/random.ts";

export type Edge = readonly [number, number];
/** Gives the scores of some pairs, in order. */
export type Judge = (pairs: readonly Edge[]) => Promise<number[]>;

/** The scores known between two groups. */
interface Tie {
  /** By how much they exceed the threshold, in all. */
  margin: number;
  count: number;
}

/** The margin at which two lone items merge. Larger groups need more, by the fourth root of their pairs. */
const CLEAR = 0.3;
/** This many scores settle a merge, however slight their margin. */
const ENOUGH = 16;
/** Two groups that are this far short of the threshold are given no further chance. */
const HOPELESS = -0.75;

/** Items in groups, which start with one member each. */
export class Groups {
  /** Each item's group, named by one of its members. */
  readonly labels: Int32Array;
  private readonly threshold: number;
  private readonly members: number[][];
  private readonly ties: Map<number, Tie>[];
  private readonly asked = new Set<number>();

  constructor(items: number, threshold: number) {
    this.threshold = threshold;
    this.labels = Int32Array.from(range(items));
    this.members = range(items).map((item) => [item]);
    this.ties = range(items).map(() => new Map());
  }

  areTogether(a: number, b: number): boolean {
    return this.labels[a] === this.labels[b];
  }

  /** Whether the score of two items is unknown, and might yet bring their groups together. */
  isInDoubt(a: number, b: number): boolean {
    if (this.areTogether(a, b) || this.asked.has(this.keyOf(a, b))) return false;
    return (this.ties[this.labels[a]].get(this.labels[b])?.margin ?? 0) > HOPELESS;
  }

  /** Scores the first of the candidates between each two groups, and makes every merge that follows. */
  async link(candidates: readonly Edge[], judge: Judge): Promise<void> {
    const firsts = new Map<number, Edge>();
    for (const [a, b] of candidates) {
      const key = this.keyOf(this.labels[a], this.labels[b]);
      if (!firsts.has(key)) firsts.set(key, [a, b]);
    }
    for (let asked = [...firsts.values()]; asked.length > 0; asked = this.mergeSettled()) {
      const scores = await judge(asked);
      for (const [at, pair] of asked.entries()) this.learn(pair, scores[at]);
    }
  }

  private learn([a, b]: Edge, score: number): void {
    this.asked.add(this.keyOf(a, b));
    if (!this.areTogether(a, b))
      this.strengthen(this.labels[a], this.labels[b], { margin: score - this.threshold, count: 1 });
  }

  /** Merges groups, best mean first. One whose best tie rests on too few scores waits: the result is the pairs it needs. */
  private mergeSettled(): Edge[] {
    const { ties, members } = this;
    const queue = new TinyQueue<{ a: number; b: number; count: number; mean: number }>(
      [],
      (x, y) => y.mean - x.mean || x.a - y.a || x.b - y.b,
    );
    const offer = (a: number, b: number, { margin, count }: Tie) => {
      if (margin >= 0) queue.push({ a, b, count, mean: margin / count });
    };
    for (const [a, others] of ties.entries()) for (const [b, tie] of others) if (a < b) offer(a, b, tie);

    const waiting = new Set<number>();
    const needed: Edge[] = [];
    for (let next = queue.pop(); next; next = queue.pop()) {
      const { a, b, count } = next;
      if (ties[a].get(b)?.count !== count || (waiting.has(a) && waiting.has(b))) continue;
      const missing = this.scoresMissing(a, b);
      if (missing > 0 || waiting.has(a) || waiting.has(b)) {
        needed.push(...this.sample(a, b, missing));
        waiting.add(a).add(b);
        continue;
      }
      const [into, from] = members[a].length >= members[b].length ? [a, b] : [b, a];
      for (const other of this.merge(into, from)) offer(into, other, ties[into].get(other) as Tie);
    }
    return needed;
  }

  /** The fewest further scores that could settle a merge. */
  private scoresMissing(a: number, b: number): number {
    const { margin, count } = this.ties[a].get(b) as Tie;
    const pairs = this.members[a].length * this.members[b].length;
    const toClear = Math.ceil((CLEAR * pairs ** 0.25 - margin) / (1 - this.threshold));
    return Math.min(toClear, Math.min(ENOUGH, pairs) - count);
  }

  /** Returns the groups whose tie with `into` has changed. */
  private merge(into: number, from: number): number[] {
    const { ties, members, labels } = this;
    for (const item of members[from].splice(0)) {
      labels[item] = into;
      members[into].push(item);
    }
    const moved = [...ties[from]];
    ties[from].clear();
    for (const [other, tie] of moved) {
      ties[other].delete(from);
      if (other !== into) this.strengthen(into, other, tie);
    }
    return moved.map(([other]) => other).filter((other) => other !== into);
  }

  private strengthen(a: number, b: number, { margin, count }: Tie): void {
    const tie = this.ties[a].get(b) ?? { margin: 0, count: 0 };
    tie.margin += margin;
    tie.count += count;
    this.ties[a].set(b, tie);
    this.ties[b].set(a, tie);
  }

  /** Some pairs across two groups that have no score yet, chosen at random. */
  private sample(a: number, b: number, count: number): Edge[] {
    const pairs: Edge[] = [];
    for (let draw = scramble(this.keyOf(a, b) + 1); pairs.length < count; draw += 2) {
      const [x, y] = [this.members[a], this.members[b]].map(
        (group, side) => group[(scramble(draw + side) >>> 0) % group.length],
      );
      if (this.asked.has(this.keyOf(x, y))) continue;
      this.asked.add(this.keyOf(x, y));
      pairs.push([x, y]);
    }
    return pairs;
  }

  private keyOf(a: number, b: number): number {
    return Math.min(a, b) * this.labels.length + Math.max(a, b);
  }
}
