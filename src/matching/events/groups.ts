/** Average linkage on a sample of the pairs, which asks for more scores only where a merge is in question. */
import TinyQueue from "tinyqueue";
import { numberBySize, range } from "../../core/arrays.ts";
import { scramble } from "../../core/random.ts";

export type Edge = readonly [number, number];
/** Gives the scores of some pairs, in order. For `Groups` they run from -1 to 1, and a match is above 0. */
export type Judge = (pairs: readonly Edge[]) => Promise<number[]>;

/** The scores known between two groups. */
interface Tie {
  /** Their sum. */
  margin: number;
  count: number;
}

/** The margin at which two lone items merge. Larger groups need more, by the fourth root of their pairs. */
const CLEAR = 0.6;
/** Candidates are the likeliest pairs, so more than a few between two groups would flatter them. */
const CANDIDATES = 2;
/** This many scores settle a merge, however slight their margin. */
const ENOUGH = 16;

export interface Member {
  /** The lasting id of its group, or -1. */
  readonly id: number;
  /** The days that its date leaves open. */
  readonly first: number;
  readonly last: number;
}

/** Items in groups. Groups with a lasting id may gain members, but two of them never merge. */
export class Groups {
  /** Each item's group, named by one of its members. */
  private readonly labels: Int32Array;
  private readonly members: number[][];
  private readonly ties: Map<number, Tie>[];
  private readonly asked = new Set<number>();

  /** For each group: its lasting id, and its members' latest first day and earliest last day. */
  private readonly outlines: Member[];
  private readonly longest: number;

  /** Items with the same id start together, and those with -1 alone. No group grows to last over `longest` days. */
  constructor(given: readonly Member[], longest = Infinity) {
    const items = range(given.length);
    this.longest = longest;
    this.labels = Int32Array.from(items);
    this.members = items.map((item) => [item]);
    this.ties = items.map(() => new Map());
    this.outlines = [...given];
    const firsts = new Map<number, number>();
    for (const [item, { id }] of given.entries()) {
      const first = firsts.get(id);
      if (first !== undefined) this.merge(first, item);
      else if (id >= 0) firsts.set(id, item);
    }
  }

  /** The id of each item's group. New groups take the next ids: from the largest, and then in the given order. */
  ids(order = range(this.labels.length)): Int32Array {
    const ids = this.labels.map((label) => this.outlines[label].id);
    const next = ids.reduce((highest, id) => Math.max(highest, id), -1) + 1;
    const numbers = numberBySize(order.map((item) => (ids[item] < 0 ? this.labels[item] : -1)));
    for (const [at, item] of order.entries()) if (ids[item] < 0) ids[item] = next + numbers[at];
    return ids;
  }

  areTogether(a: number, b: number): boolean {
    return this.labels[a] === this.labels[b];
  }

  /** Scores some candidates, and makes every merge that follows. */
  async link(candidates: readonly Edge[], judge: Judge): Promise<void> {
    const counts = new Map<number, number>();
    const fresh = candidates.filter(([a, b]) => {
      const [x, y] = [this.labels[a], this.labels[b]];
      const count = counts.get(this.keyOf(x, y)) ?? 0;
      if (count === CANDIDATES || !this.mayMerge(x, y) || this.asked.has(this.keyOf(a, b))) return false;
      counts.set(this.keyOf(x, y), count + 1);
      return this.asked.add(this.keyOf(a, b));
    });
    for (let asked = fresh; asked.length > 0; asked = this.mergeSettled()) {
      const scores = await judge(asked);
      for (const [at, [a, b]] of asked.entries())
        if (!this.areTogether(a, b))
          this.strengthen(this.labels[a], this.labels[b], { margin: scores[at], count: 1 });
    }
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
      if (ties[a].get(b)?.count !== count || !this.mayMerge(a, b) || (waiting.has(a) && waiting.has(b)))
        continue;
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

  private mayMerge(a: number, b: number): boolean {
    const [x, y] = [this.outlines[a], this.outlines[b]];
    return (x.id < 0 || y.id < 0) && x.first - y.last <= this.longest && y.first - x.last <= this.longest;
  }

  /** The fewest further scores that could settle a merge. */
  private scoresMissing(a: number, b: number): number {
    const { margin, count } = this.ties[a].get(b) as Tie;
    const pairs = this.members[a].length * this.members[b].length;
    const toClear = Math.ceil(CLEAR * pairs ** 0.25 - margin);
    return Math.min(toClear, Math.min(ENOUGH, pairs) - count);
  }

  /** Returns the groups whose tie with `into` has changed. */
  private merge(into: number, from: number): number[] {
    const { ties, members, labels } = this;
    for (const item of members[from].splice(0)) {
      labels[item] = into;
      members[into].push(item);
    }
    const [x, y] = [this.outlines[into], this.outlines[from]];
    this.outlines[into] = {
      id: Math.max(x.id, y.id),
      first: Math.max(x.first, y.first),
      last: Math.min(x.last, y.last),
    };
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
