import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { InputError, match, matchPairs } from "../../src/index.ts";
import { collect } from "../../src/text/corpus/batches.ts";
import { CHINESE_ARTICLE, ENGLISH_ARTICLE } from "../support/articles.ts";
import { themedTexts } from "../support/corpora.ts";
import { firePairs, fireReports, QUAKES } from "../support/news.ts";

const [first, second, other] = QUAKES.english;
const IN_CHINESE =
  "印度尼西亚亚齐省星期二发生6.1级地震，造成22人死亡。官员7月2日表示，地震引发山体滑坡，救援人员正在倒塌的房屋中搜寻。";
const scoreOf = async (...call) => (await match(...call)).score;

describe.each(["event", "story"])("the built-in %s matcher", (level) => {
  test.each(Object.entries(QUAKES))("tells two earthquakes apart in %s", async (_, [a, b, c]) => {
    expect(await scoreOf(a, b, { level })).toBeGreaterThan(0.8);
    expect(await scoreOf(a, c, { level })).toBeLessThan(0.2);
  });

  test.each([
    ["itself", first, first, true],
    ["a copy with a line more", ENGLISH_ARTICLE, `${ENGLISH_ARTICLE} More soon.`, true],
    ["its own start, without names", ENGLISH_ARTICLE, ENGLISH_ARTICLE.slice(0, 330), true],
    ["the same in Chinese", CHINESE_ARTICLE, CHINESE_ARTICLE.slice(0, 80), true],
    ["lower case", first.toLowerCase(), second.toLowerCase(), true],
    ["one sentence", "Apple buys Beats for $3 billion.", "Apple confirms $3 billion Beats deal.", true],
    ["a like sentence", "Apple buys Beats for $3 billion.", "Google buys Nest for $3.2 billion.", false],
    ["one word in common", "Bank holds interest rates", "River bursts its bank", false],
    ["no keywords", "It is what it is.", "So it was.", false],
    ["no words, but the same", "!!!", "!!!", true],
    ["two events in two languages", first, QUAKES.chinese[0], false],
    ["one event in two languages", first, IN_CHINESE, true],
  ])("judges %s", async (_, a, b, expected) => {
    expect((await match(a, b, { level })).match).toBe(expected);
  });

  test("reads 100,000 characters to their end", async () => {
    const long = (theme) =>
      themedTexts(3200)
        .filter((_, at) => at % 4 === theme)
        .join(". ")
        .slice(0, 100_000);
    expect(await scoreOf(long(0), long(1), { level })).toBeLessThan(0.5);
    const result = await match(`${long(0)}. ${first}`, `${long(0)}. ${second}`, { level });
    expect(result).toMatchObject({ match: true, facts: { numbers: { both: ["6.1", "22"] } } });
  });
});

test("the evidence names what agrees and what does not", async () => {
  const { facts, concepts, links } = await match(first, other);
  expect(facts.names.both).toEqual(["Indonesia"]);
  expect(facts.names.b).toEqual(expect.arrayContaining(["West Papua", "Manokwari"]));
  expect(facts.numbers).toEqual({ both: [], a: ["6.1", "22"], b: ["7.6", "4"] });
  expect(facts.dates).toEqual({ both: [], a: ["Tuesday", "July 2"], b: ["Sunday", "January 4"] });
  expect(concepts.find(({ keywords }) => keywords[0] === "Aceh")).toMatchObject({ agreement: 0, b: [] });
  expect(concepts.find(({ keywords }) => keywords[0] === "Indonesia").agreement).toBeGreaterThan(0.2);
  expect(concepts.reduce((total, { weight }) => total + weight, 0)).toBeCloseTo(1, 2);
  expect(Math.max(...links.map(({ target }) => target))).toBeLessThan(concepts.length);
});

test("swapping any two texts swaps the evidence, keeps the score, and keeps offsets true", async () => {
  const piece = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom(...Object.values(QUAKES).flat(), "\n", "。"),
  );
  const text = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(" "));
  const article = fc.record({
    title: fc.constantFrom("", "Quake in Aceh"),
    text: text.filter((each) => each.trim() !== ""),
  });
  const holds = async (a, b) => {
    const [forth, back] = [await match(a, b), await match(b, a)];
    expect(back.score).toBe(forth.score);
    expect(forth.score >= 0 && forth.score <= 1).toBe(true);
    expect(back.concepts.map(({ a, b }) => [b, a])).toEqual(forth.concepts.map(({ a, b }) => [a, b]));
    for (const { text, start, end, inTitle } of forth.concepts.flatMap((concept) => concept.a))
      expect((inTitle ? a.title : a.text).slice(start, end)).toBe(text);
  };
  await fc.assert(fc.asyncProperty(article, article, holds), { seed: 1, numRuns: 60 });
});

test("a pair's result is the same alone, in any batch, and on any number of threads", async () => {
  const pairs = firePairs(fireReports(20, 30), 20);
  const [alone, shared] = [
    await collect(matchPairs(pairs, { threads: 1 })),
    await collect(matchPairs(pairs.toReversed(), { threads: 2 })),
  ];
  expect(shared.toReversed()).toEqual(alone);
  expect({ pair: pairs[700], ...(await match(pairs[700].a, pairs[700].b)) }).toEqual(alone[700]);
  expect(alone.filter(({ pair, match }) => +match !== pair.label)).toEqual([]);
});

test("options move the threshold, drop the evidence and add stop words", async () => {
  const { score } = await match(first, second);
  expect(await match(first, second, { threshold: 0.99999, evidence: false })).toMatchObject({
    score,
    match: false,
    concepts: [],
  });
  expect((await match(first, second, { stopWords: ["Aceh"] })).facts.names.both).not.toContain("Aceh");
});

test("two languages get one note", async () => {
  const onNote = vi.fn();
  const pair = { a: first, b: QUAKES.chinese[0] };
  await collect(matchPairs([pair, pair], { onNote }));
  expect(onNote.mock.calls).toEqual([[expect.stringContaining("different languages")]]);
});

test.each([
  [() => match(first, " \n"), /Article b is blank/],
  [() => match(undefined, first), /Article a is missing/],
  [
    () =>
      collect(
        matchPairs([
          { a: first, b: first },
          { a: { id: "x", text: null }, b: first },
        ]),
      ),
    /"x" of pair 2 is blank/,
  ],
  [() => collect(matchPairs(first)), /Pass the pairs/],
  [() => match(first, second, { level: "topic" }), /"level" cannot be topic/],
  [() => match(first, second, { model: "./nowhere" }), /no such file/],
])("bad input %# is refused", async (call, message) => {
  await expect(call()).rejects.toThrow(InputError);
  await expect(call()).rejects.toThrow(message);
});
