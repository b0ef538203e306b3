import fc from "fast-check";
import { expect, test } from "vitest";
import { match } from "../../src/index.ts";
import { simplify } from "../../src/text/words/chinese.ts";
import { QUAKES } from "../support/news.ts";

const factsOf = async (a, b) => (await match(a, b)).facts;
const told = (name) => `Reporters said that crowds waited for ${name} outside the hall.`;

test.each([
  ["Donald Trump Jr", "Trump", { both: ["Trump"], a: ["Donald Trump Jr"], b: [] }],
  ["Kansas City", "Kansas", { both: ["Kansas"], a: ["Kansas City"], b: [] }],
  ["Barack Obama", "Obama", { both: ["Obama"], a: [], b: [] }],
  ["President Obama", "Barack Obama", { both: ["Obama"], a: [], b: [] }],
  ["John Kerry", "John F. Kerry", { both: ["Kerry"], a: [], b: [] }],
  ["Bill Clinton", "Hillary Clinton", { both: [], a: ["Bill Clinton"], b: ["Hillary Clinton"] }],
  ["Ruth Bader Ginsburg", "Babe Ruth", { both: [], a: ["Ruth Bader Ginsburg"], b: ["Babe Ruth"] }],
])("%s against %s", async (a, b, expected) => {
  expect((await factsOf(told(a), told(b))).names).toEqual(expected);
});

test("a Chinese name is shared with its longer form, and across scripts", async () => {
  const [a, b] = ["山东和广东遭遇暴雨。", "山東省和廣東遭遇暴雨。"];
  const { facts, marks } = await match(a, b);
  expect({ ...facts.names, both: facts.names.both.map(simplify).sort() }).toEqual({
    both: ["山东", "广东"],
    a: [],
    b: [],
  });
  expect(marks.b.map(({ start, end }) => b.slice(start, end))).toEqual(["山東", "廣東"]);
});

test("the capitals of a headline make no names", async () => {
  const text = "Senators Slam Budget Deal As Shutdown Looms\nLawmakers from Ohio rejected the deal.";
  expect((await factsOf(text, "Rain fell.")).names.a).toEqual(["Ohio"]);
});

test.each([
  ["2万元", "2亿元", false],
  ["2万元", "20000元", true],
  ["2万元", "2万美元", false],
  ["16千米", "16公里", true],
  ["$2 million", "$2 billion", false],
  ["$2 million", "2 million dollars", true],
  ["$2m", "$2,000,000", true],
  ["£2bn", "$2bn", false],
  ["40%", "40 percent", true],
  ["40%", "40 km", false],
])("%s and %s are the same: %s", async (a, b, isSame) => {
  const sentence = (sum) => (/\p{sc=Han}/u.test(sum) ? `共计${sum}。` : `It came to ${sum} in all.`);
  const { numbers } = await factsOf(sentence(a), sentence(b));
  expect(numbers).toEqual(isSame ? { both: [a], a: [], b: [] } : { both: [], a: [a], b: [b] });
});

test("every fact is marked in just the articles that it is claimed for, and a name in its own words", async () => {
  const names =
    "Donald Trump Jr|Trump|Kansas City|KANSAS|Gulf of Aden|Obama's|山东|山東省|玛尔塔·韦斯特伦德".split("|");
  const figures = "$2 million|2万元|2亿元|July 2|2nd of July|２０１３年|Tuesday|6.1-magnitude".split("|");
  const piece = fc.oneof(
    fc.constantFrom(...names, ...figures, "said that", "with", ".", "\n", "。"),
    fc.constantFrom(...names.map(told), ...Object.values(QUAKES).flat()),
    fc.string({ unit: "grapheme", maxLength: 4 }),
  );
  const text = fc.array(piece, { minLength: 1, maxLength: 8 }).map((pieces) => `${pieces.join(" ")} ends`);
  const article = fc.record({ title: fc.constantFrom("", "Trump Visits Kansas City", "山东：2万元"), text });
  const plain = (name) => simplify(name.normalize("NFKC")).toLowerCase().replace(/\s/g, " ");
  const holds = async (a, b) => {
    const { facts, marks } = await match(a, b);
    for (const [kind, lists] of Object.entries(facts)) {
      for (const [list, fact] of Object.entries(lists).flatMap(([name, all]) =>
        all.map((each) => [name, each]),
      )) {
        for (const [side, { title, text }] of Object.entries({ a, b })) {
          const marked = marks[side]
            .filter((mark) => mark.fact === fact)
            .map(({ start, end, inTitle }) => (inTitle ? title : text).slice(start, end));
          expect(marked.length > 0).toBe(list === "both" || list === side);
          for (const words of marked) {
            if (kind === "names") expect(plain(words)).toBe(plain(fact));
            else expect(plain(words)).toMatch(/\d|day/);
          }
        }
      }
    }
  };
  await fc.assert(fc.asyncProperty(article, article, holds), { seed: 1, numRuns: 150 });
});
