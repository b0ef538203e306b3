import { expect, test } from "vitest";
import { conceptGraph, sentences } from "../../src/index.ts";
import { dateMentions } from "../../src/matching/articles/dates.ts";
import { termSimilarities } from "../../src/matching/model/similarities.ts";
import { CHINESE_ARTICLE, ENGLISH_ARTICLE } from "../support/articles.ts";
import { QUAKES } from "../support/news.ts";

const [first, second] = QUAKES.english;
const namesOf = (text) => conceptGraph(text).keywords.flatMap(({ text, isName }) => (isName ? text : []));

test("names are runs of proper nouns, and not the words of a headline", () => {
  const text =
    "Navy Foils Attack\nSailors from New Zealand stopped an attack in the Gulf of Aden. Boats fled.";
  expect(namesOf(text).sort()).toEqual(["Gulf of Aden", "New Zealand"]);
  expect(namesOf(QUAKES.chinese[0])).toEqual(expect.arrayContaining(["四川", "泸定县"]));
});

test("a sentence joins every keyword that it holds, and the rest join the dummy vertex", () => {
  const { concepts } = conceptGraph([first, `${second} So it was.`]);
  const named = (name) => concepts.find(({ kind, keywords }) => kind === name || keywords[0] === name);
  const [a, b] = [sentences(first), sentences(second)];
  expect(named("Bener Meriah")).toMatchObject({ a: [a[1]], b: [b[1]] });
  expect(named("opening")).toMatchObject({ a: [a[0]], b: [b[0]] });
  expect(named("rest").b.at(-1).text).toBe("So it was.");
});

test("keywords are linked by the sentences that they share, and concepts by their cosines", () => {
  const graph = conceptGraph("We saw Oslo and Lima. We saw Lima, Oslo and Quito. We saw Hanoi.");
  const linked = graph.keywordLinks.map(({ source, target, weight }) => [
    [source, target]
      .map((at) => graph.keywords[at].text)
      .sort()
      .join(),
    weight,
  ]);
  expect(linked).toEqual(
    expect.arrayContaining([
      ["Lima,Oslo", 2],
      ["Oslo,Quito", 1],
    ]),
  );
  expect(linked.flat()).not.toContain("Hanoi,Oslo");

  const at = (name) =>
    graph.concepts.findIndex(({ keywords, kind }) => keywords[0] === name || kind === name);
  const edgesAt = (vertex) =>
    graph.links.filter(({ source, target }) => source === vertex || target === vertex);
  expect(edgesAt(at("Oslo")).find((edge) => edgesAt(at("Lima")).includes(edge)).weight).toBe(1);
  expect(edgesAt(at("opening"))).toEqual([]);
});

test.each([ENGLISH_ARTICLE, CHINESE_ARTICLE])(
  "with communities, each sentence has one concept (%#)",
  (text) => {
    const concepts = conceptGraph(text, { communities: true }).concepts.filter(
      ({ kind }) => kind !== "opening",
    );
    expect(concepts.flatMap(({ a }) => a).sort((x, y) => x.start - y.start)).toEqual(sentences(text));
    expect(concepts.some(({ keywords }) => keywords.length > 1)).toBe(true);
  },
);

test("a blank article has an empty graph, and three articles have none", () => {
  expect(conceptGraph(" ")).toEqual({ keywords: [], keywordLinks: [], concepts: [], links: [] });
  expect(() => conceptGraph(QUAKES.english)).toThrow(/Got 3 articles/);
});

test.each(["July 2, 2013", "2nd of July 2013", "JUL. 2 2013", "2013-07-02", "2013年7月2日"])(
  "%s is one day",
  (text) => {
    const found = Object.fromEntries(dateMentions(text).map(({ kind, value }) => [kind, value]));
    expect(found).toEqual({ year: 2013, day: 183 });
  },
);

test("sums of money and impossible days are no dates", () => {
  expect(dateMentions("$2013, 2000元, 2013.5, February 30, you may 2")).toEqual([]);
});

test("the five similarities follow their definitions", () => {
  const bag = { terms: [0, 1, 2], a: [2, 1, 0], b: [1, 0, 1] };
  const bm25 = (2 * 2) / 3.5 / ((2 * 2 * 2) / 3.5 + 1 / 2.5);
  const expected = [8 / Math.sqrt(17 * 13), 2 / Math.sqrt(5 * 2), bm25, 1 / 3, 1 / 2];
  expect(termSimilarities(bag, { rarities: [2, 1, 3] })).toEqual(
    expected.map((value) => expect.closeTo(value, 9)),
  );
  expect(termSimilarities({ ...bag, b: [0, 0, 0] }, { rarities: [2, 1, 3] })).toEqual([0, 0, 0, 0, 0]);
});
