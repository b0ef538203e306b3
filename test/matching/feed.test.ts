import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addToFeed, eventReport, findEvents, loadFeed, saveFeed } from "../../src/index.ts";
import { workspace } from "../support/cli.ts";
import { fireReports, QUAKES } from "../support/news.ts";

const { folder, write } = workspace();
const dayOf = (day) => new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10);
/** Fire i is reported on day i and on the two days after it. */
const reports = fireReports(40, 3).map((report, at) => ({
  ...report,
  date: dayOf((at % 40) + Math.floor(at / 40)),
}));
const onDay = (day) => reports.filter(({ date }) => date === dayOf(day));

test("a feed that is saved each day finds the same events as one run, and its ids last", async () => {
  const file = join(folder, "daily.jsonl");
  const given = new Map();
  for (let day = 0; day < 42; day++) {
    const { feed, documents } = await addToFeed(day > 0 ? await loadFeed(file) : undefined, onDay(day));
    await saveFeed(feed, file);
    expect(await loadFeed(file)).toEqual(feed);
    for (const { id, event } of documents) given.set(id, event);
  }
  const { documents, events } = await loadFeed(file);
  expect(new Map(documents.map(({ id, event }) => [id, event]))).toEqual(given);
  expect(reports.map(({ id }) => given.get(id))).toEqual(reports.map((_, at) => at % 40));
  expect((await findEvents(reports)).documents.map(({ event }) => event)).toEqual(
    reports.map((_, at) => at % 40),
  );
  expect(events[5]).toMatchObject({ id: 5, size: 3, firstDate: dayOf(5), lastDate: dayOf(7) });
  expect(documents[events[5].lead].event).toBe(5);
});

test("only new articles cost pairs, and one that the feed has already is not added again", async () => {
  const { feed } = await addToFeed(undefined, reports.slice(0, -1));
  const before = structuredClone(feed);
  let scored = 0;
  const onProgress = ({ stage, done }) => {
    if (stage === "Pairs") scored = done;
  };
  const next = await addToFeed(feed, [reports[3], reports.at(-1)], { onProgress });
  expect(next.documents.map(({ event }) => event)).toEqual([
    feed.documents[3].event,
    feed.documents[39].event,
  ]);
  expect(next.feed.documents).toHaveLength(reports.length);
  expect(scored).toBeGreaterThan(0);
  expect(scored).toBeLessThan(8);
  expect(feed).toEqual(before);
});

test("a sequel starts a story, whose id lasts and whose events are in order", async () => {
  const [first, second, other] = QUAKES.english;
  const start = await addToFeed(undefined, [
    { text: other, date: "2009-01-04" },
    { text: second, date: "2013-08-20" },
  ]);
  expect(start.feed.stories).toEqual([]);
  const { feed } = await addToFeed(start.feed, [{ text: first, date: "2013-07" }]);
  expect(feed.events.map(({ story }) => story)).toEqual([-1, 0, 0]);
  expect(feed.stories).toMatchObject([
    { id: 0, size: 2, events: [2, 1], firstDate: "2013-07", lastDate: "2013-08-20" },
  ]);
  expect(feed.stories[0].label).toMatch(/Aceh|Bener Meriah/);

  const fires = [0, 1, 2].map((at) => ({ ...reports[40 * at], date: `202${at}-01-01` }));
  const later = (await addToFeed(feed, fires)).feed;
  expect(later.stories.map(({ events }) => events)).toEqual([
    [2, 1],
    [3, 4, 5],
  ]);
  expect(await eventReport(later, later.documents)).toContain("<html");
});

test("what is not a whole feed is refused", async () => {
  const { feed } = await addToFeed(undefined, QUAKES.english);
  await saveFeed(feed, join(folder, "whole.jsonl"));
  const saved = readFileSync(join(folder, "whole.jsonl"), "utf8");
  const load = (content) => loadFeed(join(folder, write("other.jsonl", content)));
  await expect(load("id,text\n1,rain\n")).rejects.toThrow(/not a saved feed/);
  await expect(load(saved.slice(0, -40))).rejects.toThrow(/damaged or cut short/);
  await expect(load(saved.replace('"format":1', '"format":2'))).rejects.toThrow(/newer format/);
  await expect(addToFeed(feed, [], { level: "story" })).rejects.toThrow(/must stay "event"/);
  await expect(addToFeed(QUAKES.english, [])).rejects.toThrow(/Pass a feed/);
});
