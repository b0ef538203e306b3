import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { groupsOf } from "../../src/core/arrays.ts";
import { analyzeHere } from "../../src/text/corpus/corpus.ts";
import { dissentsOf } from "../../src/topics/name/dissent.ts";
import { mostTypical, summarizeTopic, typicalityOf } from "../../src/topics/name/examples.ts";
import { nameTopics } from "../../src/topics/name/names.ts";
import { nameParents } from "../../src/topics/name/parents.ts";
import { awkwardText, SEEDED } from "../support/strings.ts";

const corpusOf = (topics) => analyzeHere(topics.flat(), {});
const labelsOf = (topics) => Int32Array.from(topics.flatMap((texts, topic) => texts.map(() => topic)));
const namesOf = (topics, given = topics.map(() => undefined)) =>
  nameTopics(corpusOf(topics), groupsOf(labelsOf(topics)), given);

/** Each of some ways to say a thing, in each of some frames. */
const said = (frames, ...phrases) =>
  phrases.flatMap((phrase) => frames.map((frame) => frame.replace("_", phrase)));
const english = (...phrases) =>
  said(["_.", "Hello, _!", "Well, _, so please look.", "Again: _.", "Sorry, _?"], ...phrases);
const chinese = (...phrases) => said(["_。", "唉，_！", "老板，_，看看吧", "今天，_", "哈哈，_"], ...phrases);

const LATE = english("my card has not arrived", "the card has not arrived yet", "card never arrived");
const LOST = english("I lost my card", "we have lost my card again");
const RATE = english("the exchange rate is odd", "what exchange rate do you use");

describe("a topic's name", () => {
  test("is the phrase that its texts share, with its negation and its small words", () => {
    expect(namesOf([LATE, LOST, RATE, english("how do I top up", "I want to top up")])).toEqual([
      "card has not arrived",
      "lost my card",
      "exchange rate",
      "top up",
    ]);
    expect(
      namesOf([chinese("送餐太慢", "这家送餐太慢", "送餐很慢"), chinese("态度很好", "他的态度很好")]),
    ).toEqual(["送餐太慢", "态度很好"]);
  });

  test("is a list of words where the texts share no phrase", () => {
    const [name] = namesOf([english("rocket; comet; orbit", "orbit; comet; rocket"), RATE]);
    expect(name.split(", ").sort()).toEqual(["comet", "orbit", "rocket"]);
  });

  test("has no part that is true of only a sliver of the topic", () => {
    const speakers = english(...Array.from("abcdefghi", (letter) => `the speaker, model ${letter}`));
    const [name] = namesOf([[...speakers, ...english("a speaker on Prime Day")], RATE]);
    expect(name).toMatch(/speaker/);
    expect(name).not.toMatch(/Prime|Day/);
  });

  test("does not say the opposite of most of the topic", () => {
    const [name] = namesOf([
      english("rude staff", "the staff, so rude", "staff; awful", "lovely staff"),
      RATE,
    ]);
    expect(name).toMatch(/rude/);
    expect(name).not.toMatch(/lovely/);
    expect(
      namesOf([chinese("很快", "太快", "非常快", "太慢了", "太慢"), chinese("味道不错")])[0],
    ).not.toMatch(/慢/);
  });

  test("starts with no filler", () => {
    const topics = [chinese("下次有点辣", "以后别放辣椒，有点辣"), chinese("这部电影", "这部电影的结局")];
    for (const name of namesOf(topics)) expect(name).toMatch(/^(?!下次|以后|这部|有点(?:、|$))./);
  });

  test("tells it from a like topic, of which the larger has the plainer name", () => {
    const names = namesOf([
      english("the exchange rate is wrong"),
      english("exchange rate", "what exchange rate"),
      LOST,
    ]);
    expect(names.slice(0, 2)).toEqual(["exchange rate is wrong", "exchange rate"]);
  });

  test("is kept if it is given, and is given to no other topic", () => {
    const names = namesOf([LOST, RATE], ["Exchange rate", undefined]);
    expect(names[0]).toBe("Exchange rate");
    expect(names[1]).toMatch(/^exchange rate, /);
  });

  test("quotes nothing that only one text says, however often that is copied", () => {
    const [name] = namesOf([[...new Array(9).fill("Refund for Zelda Quux"), ...english("a refund")], RATE]);
    expect(name).not.toMatch(/Zelda|Quux/);
  });

  test("differs from the others', whatever the texts", () => {
    fc.assert(
      fc.property(
        fc.array(fc.array(awkwardText, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 }),
        (own) => {
          const topics = [...own, own[0]].map((texts) => texts.flatMap((text) => english(text)));
          const names = namesOf(topics).filter((name) => name !== undefined);
          expect(new Set(names).size).toBe(names.length);
          for (const name of names) expect(name).toMatch(/\S/);
        },
      ),
      { ...SEEDED, numRuns: 30 },
    );
  });
});

test("a parent is named by what its topics share, or else by a word for each", () => {
  const topics = [
    "card declined",
    "link my card",
    "lost my card",
    "exchange rate",
    "送餐太慢",
    "送餐很快",
  ].map((label) => ({ label, size: 10, words: [] }));
  const [cards, wider, delivery] = nameParents(
    topics,
    [
      [0, 1, 2],
      [0, 1, 2, 3],
      [4, 5],
    ],
    {},
  );
  expect([cards, delivery]).toEqual(["card", "送餐"]);
  expect(wider).toMatch(/^card, (?:exchange|rate)$/);
});

describe("a text that says the opposite of most of its topic", () => {
  const complaints = english(
    "The refurbished speaker stopped working",
    "This refurbished speaker is useless",
  );
  const praise = "The refurbished speaker looks new and works perfectly!";

  test.each([
    [complaints, praise],
    [LATE, "My card has arrived"],
    [chinese("米饭很好吃", "米饭味道不错"), "米饭不好吃"],
  ])("is told from the rest", (usual, odd) => {
    const topics = [[odd, ...usual]];
    expect([...dissentsOf(corpusOf(topics), labelsOf(topics))]).toEqual([1, ...usual.map(() => 0)]);
  });

  test("is neither typical nor in the summary, even at the very centre", async () => {
    const topics = [[praise, ...complaints]];
    const [corpus, labels] = [corpusOf(topics), labelsOf(topics)];
    const angles = corpus.texts.map((_, row) => (-1) ** row * row * 0.1);
    const data = Float32Array.from(angles.flatMap((angle) => [Math.cos(angle), Math.sin(angle)]));
    const typicality = typicalityOf(corpus, { vectors: { rows: angles.length, cols: 2, data } }, labels);
    const typical = mostTypical(groupsOf(labels)[0], typicality);
    expect(typical).not.toContain(0);
    const summary = await summarizeTopic(corpus, typical, [corpus.terms.indexOf("speaker")], {});
    expect(summary.join()).toMatch(/stopped|useless/);
  });
});

test("a text that says something is more typical than a lone word at the centre", () => {
  const topics = [["Works.", "The speaker works in the kitchen.", "The radio works in the garden."]];
  const vectors = { rows: 3, cols: 2, data: Float32Array.of(1, 0, 0.96, 0.28, 0.96, -0.28) };
  expect(mostTypical([0, 1, 2], typicalityOf(corpusOf(topics), { vectors }, labelsOf(topics))).at(-1)).toBe(
    0,
  );
});
