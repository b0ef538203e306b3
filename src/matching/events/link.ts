import { forEachWithBreaks, type RunOptions } from "../../core/run.ts";
import { daysOf } from "./feed.ts";
import { type Edge, Groups } from "./groups.ts";
import { type Judging, judgeOf } from "./judge.ts";
import { neighbourFinder } from "./neighbours.ts";

const ROUNDS = 3;
/** A group lasts at most so many times the limit of days, or a report that recurs daily would make an endless one. */
const LONGEST = 3;

/** An article, or an event that one of its articles stands for. */
export interface Item {
  /** The article's place in the archive. */
  readonly row: number;
  /** The lasting id of its group, or -1. */
  readonly id: number;
  readonly isNew: boolean;
}

interface Linking extends Judging {
  /** How many of its nearest others each new item is scored against. */
  readonly neighbours: number;
  /** Items dated further apart never match. */
  readonly days: number;
}

/** The group of each item; they come in the order of their dates. */
export async function linkItems(
  items: readonly Item[],
  linking: Linking,
  run: RunOptions,
): Promise<Int32Array> {
  const { archive, neighbours, days } = linking;
  const members = items.map(({ row, id }) => ({ id, ...daysOf(archive.documents[row].moment) }));
  const areClose = (a: number, b: number) =>
    members[a].first - members[b].last <= days && members[b].first - members[a].last <= days;
  const nearest = neighbourFinder(items.map(({ row }) => archive.documents[row].leading));
  const groups = new Groups(members, LONGEST * days);
  const judge = await judgeOf(
    items.map(({ row }) => row),
    { ...linking, areClose, rivals: rivalsIn(members, days) },
    run,
  );
  const known: number[][] = [];
  let seeking = [...items.keys()].filter((item) => items[item].isNew);
  for (let round = 0; round < ROUNDS && seeking.length > 0; round++) {
    const proposals: Edge[] = [];
    await forEachWithBreaks(seeking, run, "Finding neighbours", (item) => {
      known[item] = nearest(
        item,
        neighbours,
        (other) => !groups.areTogether(item, other) && areClose(item, other),
      );
      for (const other of known[item]) proposals.push([item, other]);
    });
    await groups.link(proposals, judge);
    // Reprints have only each other for neighbours, so they look again, outside their group.
    seeking = seeking.filter(
      (item) =>
        known[item].length === neighbours && known[item].every((other) => groups.areTogether(item, other)),
    );
  }
  return groups.ids([...items.keys()].sort((a, b) => items[a].row - items[b].row));
}

/** The mean number of items within some days of each. They are in order, and an undated one is near all. */
function rivalsIn(spans: readonly { first: number }[], days: number): number {
  const dated = spans.filter(({ first }) => first > -Infinity);
  let [pairs, oldest] = [0, 0];
  for (const [at, { first }] of dated.entries()) {
    while (first - dated[oldest].first > days) oldest++;
    pairs += 2 * (at - oldest) + 1;
  }
  return (pairs + spans.length ** 2 - dated.length ** 2) / (spans.length || 1);
}
