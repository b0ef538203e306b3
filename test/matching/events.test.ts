import { expect, test } from "vitest";
import { range } from "../../src/core/arrays.ts";
import { findEvents, sentences } from "../../src/index.ts";
import { Groups } from "../../src/matching/events/groups.ts";
import { fireReports, QUAKES } from "../support/news.ts";

const eventsOf = async (...call) => (await findEvents(...call)).documents.map(({ event }) => event);

test("reports that differ only in their facts fall into their events, on any number of threads", async () => {
  const reports = fireReports(15, 20);
  let scored = 0;
  const onProgress = ({ stage, done }) => {
    if (stage === "Pairs") scored = done;
  };
  const result = await findEvents(reports, { threads: 1, onProgress });
  expect(result.documents).toEqual(reports.map(({ id }, at) => ({ id, event: at % 15 })));
  expect(scored).toBeLessThan(6 * reports.length);
  expect(await findEvents(reports, { threads: 2 })).toEqual(result);
});

test("an event has a headline, keywords, a summary with its sources, and dates", async () => {
  const [a, b, c] = QUAKES.english;
  const documents = [
    { id: "lone", text: c },
    { id: "blank", text: " " },
    { title: "More news", text: b, date: "3 July 2013" },
    { title: "Earthquake strikes Aceh", text: a, date: "2013-07-02T09:00" },
    ...QUAKES.chinese,
  ];
  const { events, documents: found } = await findEvents(documents);
  expect(found.map(({ event }) => event)).toEqual([2, -1, 0, 0, 1, 1, 3]);
  expect(events[0]).toMatchObject({
    size: 2,
    label: "Earthquake strikes Aceh",
    firstDate: "2013-07-02",
    lastDate: "2013-07-03",
  });
  expect(events[0].keywords.join()).toContain("Aceh");
  expect(events[0].summary).toHaveLength(3);
  for (const { text, document } of events[0].summary) expect(documents[document].text).toContain(text);
  expect(events[1].firstDate).toBeUndefined();
});

test("a summary is about what the label says", async () => {
  const [a, b] = QUAKES.english;
  const aside =
    "The rupiah fell against the dollar as exporters sold rubber, coffee and palm oil futures in Jakarta.";
  const { events } = await findEvents([
    { title: "Earthquake strikes Aceh", text: a },
    { text: `${aside} ${b} ${aside}` },
  ]);
  expect(events).toMatchObject([{ label: "Earthquake strikes Aceh", lead: 0 }]);
  expect(events[0].summary[0].text).toMatch(/earthquake struck Aceh/);
  expect(events[0].summary.map(({ text }) => text)).not.toContain(aside);
});

test("articles weeks apart are one story but two events, unless the limit is raised", async () => {
  const documents = [
    { text: QUAKES.english[0], date: "2013-07-02" },
    { text: QUAKES.english[1], date: "2013-08-20" },
  ];
  expect(await eventsOf(documents)).toEqual([0, 1]);
  expect(await eventsOf(documents, { days: 60 })).toEqual([0, 0]);
  expect(await eventsOf(documents, { level: "story" })).toEqual([0, 0]);
});

test.each([
  ["2013-07", [0, 0]],
  ["2013-08", [0, 0]],
  ["2013-06", [0, 1]],
  ["2013-09", [0, 1]],
])("the month %s stands for any of its days", async (date, expected) => {
  const [a, b] = QUAKES.english;
  expect(
    await eventsOf([
      { text: a, date: "2013-07-28" },
      { text: b, date },
    ]),
  ).toEqual(expected);
});

test("a limit of days on undated articles is remarked on", async () => {
  const notes = [];
  await findEvents(QUAKES.english, { days: 3, onNote: (note) => notes.push(note) });
  expect(notes).toEqual([expect.stringMatching(/No article has a date/)]);
});

test("many reprints of two reports still make one event", async () => {
  const reprints = range(200).map((at) => QUAKES.english[at < 100 ? 0 : 1]);
  expect(new Set(await eventsOf(reprints))).toEqual(new Set([0]));
});

test("a summary keeps whole the sentences of wrapped lines", async () => {
  const text = [
    "Rescuers reached the town on Tuesday. The governor of the province,",
    "Zaini Abdullah, said that the quake had cut the only road from Banda",
    "Aceh to the hills. Landslides buried a village in the district of",
    "Bener Meriah and a mosque fell in. Help is on its way from Medan and",
    "Jakarta to the hills.",
  ].join("\n");
  const [{ summary }] = (await findEvents([text])).events;
  expect(sentences(text).map((whole) => whole.text)).toEqual(
    expect.arrayContaining(summary.map((chosen) => chosen.text)),
  );
  expect(summary.some((chosen) => chosen.text.includes("\n"))).toBe(true);
});

test("a copy under another title keeps its own", async () => {
  const [text] = QUAKES.english;
  const dated = (title, date) => ({ title, text, date });
  const copies = [
    dated("Quake in Aceh", "2013-07-02"),
    dated("Aceh, a year on", "2014-07-02"),
    dated("Aceh, a year on", "2015-07-02"),
  ];
  const { events } = await findEvents(copies);
  expect(events.map(({ label }) => label)).toEqual(copies.map(({ title }) => title));
});

test("a report that recurs daily does not chain into one endless event", async () => {
  const date = (day) => new Date(Date.UTC(2024, 0, 1 + day)).toISOString();
  const { events } = await findEvents(
    fireReports(1, 120).map((report, day) => ({ ...report, date: date(day) })),
  );
  expect(events[0].size).toBeLessThan(25);
});

test("dates are no keywords, and datelines and former headlines stay out of summaries", async () => {
  const [english] = (
    await findEvents([`December 3, 4:31 PM\nIn December, and again in December, ${QUAKES.english[0]}`])
  ).events;
  expect(english.keywords.join()).not.toMatch(/December|July|Tuesday|PM/);
  expect(english.summary.map(({ text }) => text).join()).not.toContain("4:31");

  const reprints = QUAKES.chinese.slice(0, 2).map((text) => `原标题：四川泸定地震已致46人遇难！\n${text}`);
  const [chinese] = (await findEvents(reprints)).events;
  expect(chinese.label).toBe("四川泸定地震已致46人遇难！");
  expect(chinese.summary.map(({ text }) => text).join()).not.toContain("原标题");
});

test.each([
  ["（原标题：四川泸定地震(组图)）", "四川泸定地震(组图)"],
  ["【快讯】原标题：四川泸定地震（组图）", "四川泸定地震（组图）"],
  ["北京发布暴雨预警（原标题：大雨将至）", "北京发布暴雨预警"],
  ["新华网（原标题：四川泸定地震）", "四川泸定地震"],
])("the label from %s is one plain headline", async (headline, label) => {
  const { events } = await findEvents([{ title: headline, text: QUAKES.chinese[0] }]);
  expect(events[0].label).toBe(label);
});

test("a feed with nothing to group gives a result all the same", async () => {
  expect(await findEvents([])).toEqual({ events: [], stories: [], documents: [] });
  expect(await eventsOf(["", " "])).toEqual([-1, -1]);
  expect((await findEvents(["!!!", "so it is"])).events.map(({ label }) => label)).toEqual([
    "!!!",
    "so it is",
  ]);
});

test("one false match does not join two groups", async () => {
  const groups = new Groups(Array(20).fill({ id: -1, first: 0, last: 0 }));
  const scoreOf = ([a, b]) => (a < 10 === b < 10 ? 0.8 : a + b === 19 && Math.abs(a - b) === 1 ? 0.6 : -0.8);
  await groups.link(
    range(19).map((at) => [at, at + 1]),
    async (pairs) => pairs.map(scoreOf),
  );
  const ids = groups.ids();
  expect([ids.slice(0, 10), ids, ids.slice(10)].map((part) => new Set(part).size)).toEqual([1, 2, 1]);
});
