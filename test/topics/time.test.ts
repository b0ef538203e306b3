import { describe, expect, test } from "vitest";
import { range, sum } from "../../src/core/arrays.ts";
import { fitTopics } from "../../src/topics/fit.ts";
import { topicsByGroup } from "../../src/topics/views/groups.ts";
import { timelineOf } from "../../src/topics/views/time/timeline.ts";
import { topicsOverTime } from "../../src/topics/views/time/trends.ts";
import { themedTexts } from "../support/corpora.ts";

const NEW_WORD = { english: "Orion", chinese: "嫦娥" };

/** Two years in which theme 0 is steady and gains a word in month 18, and theme 3 fills only months 8 and 9. */
async function planted(language) {
  const documents = themedTexts(576, language).map((text, index) => {
    const [theme, turn] = [index % 4, index >> 2];
    const month = theme === 3 ? 8 + (turn % 2) : turn % 24;
    return {
      text: theme === 0 && month >= 18 ? `${text}，${NEW_WORD[language]}` : text,
      date: `${2023 + Math.floor(month / 12)}年${(month % 12) + 1}月${(turn % 28) + 1}日`,
    };
  });
  const result = await fitTopics(documents, { topics: 4 });
  return { documents, result, topicOf: (theme) => result.documents[theme].topic };
}

describe.each(["english", "chinese"])("in %s", async (language) => {
  const { documents, result, topicOf } = await planted(language);
  const trends = await topicsOverTime(result);

  test("finds a planted topic in its months", () => {
    const { sizes, bursts, trend } = trends.topics[topicOf(3)];
    expect(bursts.map((index) => trends.periods[index].label)).toEqual(["2023-09", "2023-10"]);
    expect([sizes[8] + sizes[9], sum(sizes), trend]).toEqual([144, 144, "steady"]);
    for (const theme of [0, 1, 2])
      expect(trends.topics[topicOf(theme)]).toMatchObject({ trend: "steady", bursts: [] });
  });

  test("shows a new word when it arrives, and not before", () => {
    const { words } = trends.topics[topicOf(0)];
    expect(words.findIndex((listed) => listed.includes(NEW_WORD[language]))).toBe(18);
  });

  test("shows only words that the topic had in the period", () => {
    for (const { id, words } of trends.topics) {
      for (const [period, listed] of words.entries()) {
        const month = `${2023 + Math.floor(period / 12)}年${(period % 12) + 1}月`;
        const own = documents.filter(
          ({ date }, at) => date.startsWith(month) && result.documents[at].topic === id,
        );
        const text = own.map(({ text }) => text).join("\n");
        expect(listed).toHaveLength(own.length > 0 ? 5 : 0);
        for (const word of listed) expect(text).toContain(word.replace(/s$/, ""));
      }
    }
  });

  test.each(["globalTuning", "evolutionTuning"])("%s changes words and nothing else", async (option) => {
    const { topics } = await topicsOverTime(result, { [option]: false });
    expect(topics.map(({ words }) => words)).not.toEqual(trends.topics.map(({ words }) => words));
    expect(topics.map(({ sizes }) => sizes)).toEqual(trends.topics.map(({ sizes }) => sizes));
  });

  test("splits topics by any category", async () => {
    const values = documents.map((_, index) => (index % 4 === 1 ? null : index % 4 === 3));
    const { groups, topics } = await topicsByGroup(result, values);
    expect(groups).toEqual([
      { label: "false", size: 288 },
      { label: "true", size: 144 },
    ]);
    expect(topics[topicOf(3)].sizes).toEqual([0, 144]);
    expect(topics[topicOf(3)].words.map(({ length }) => length)).toEqual([0, 5]);
  });

  test("limits the groups", async () => {
    const notes = [];
    const many = documents.map((_, index) => index % 144);
    const { groups } = await topicsByGroup(result, many, { onNote: (note) => notes.push(note) });
    expect([groups.length, groups.at(-1), notes.length]).toEqual([100, { label: "(others)", size: 180 }, 1]);
    await expect(topicsByGroup(result, range(576))).rejects.toThrow("look like ids");
    await expect(topicsByGroup(result, ["a"])).rejects.toThrow("each of the 576 documents");
  });

  test("stops when aborted", async () => {
    await expect(topicsOverTime(result, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  });
});

describe("periods", () => {
  const dated = (dates) => ({ inputs: dates.map((date) => ({ text: "", date })) });
  const spread = (days) => range(900).map((at) => new Date(Date.UTC(2000, 0, 3) + (at / 900) * days * 864e5));

  test.each([
    [1, "hour", "2000-01-03 00:00"],
    [30, "day", "2000-01-03"],
    [200, "week", "2000-01-03"],
    [900, "month", "2000-01"],
    [3000, "quarter", "2000 Q1"],
    [10_000, "year", "2000"],
    [70_000, "decade", "2000s"],
  ])("over %i days go by %s", (days, period, label) => {
    const timeline = timelineOf(dated(spread(days)), {});
    expect([timeline.period, timeline.periods[0].label]).toEqual([period, label]);
  });

  test("are not so short that a rush at the end leaves the rest nearly empty", () => {
    const rush = range(2000).map(() => new Date(Date.UTC(2000, 1, 10, 12)));
    expect(timelineOf(dated([...spread(40).filter((_, at) => at % 8 === 0), ...rush]), {}).period).toBe(
      "week",
    );
  });

  test("include gaps, and are no finer than the dates", () => {
    expect(timelineOf(dated([2020, 2022, null]), {}).periods).toEqual([
      { label: "2020", start: "2020-01-01", size: 1 },
      { label: "2021", start: "2021-01-01", size: 0 },
      { label: "2022", start: "2022-01-01", size: 1 },
    ]);
    expect(timelineOf(dated(["2024-01-01", "2024-02-01"]), {}).period).toBe("month");
    expect(() => timelineOf(dated([2020, 2022]), { period: "month" })).toThrow("only the year");
  });

  test.each([
    ["1900-01-01", "far from"],
    ["2000", "too vague"],
  ])("leave out a lone %s, and say so", (odd, reason) => {
    const notes = [];
    const { period, places } = timelineOf(dated([odd, ...spread(30)]), {
      onNote: (note) => notes.push(note),
    });
    expect([period, places[0], notes]).toEqual(["day", -1, [expect.stringContaining(reason)]]);
  });

  test("are limited, and need dates", () => {
    expect(() => timelineOf(dated(spread(3000)), { period: "day" })).toThrow("Choose from: week");
    expect(() => timelineOf({ inputs: ["text"] }, {})).toThrow("No document has a date");
  });
});
