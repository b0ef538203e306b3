import { describe, expect, test } from "vitest";
import { range } from "../../src/core/arrays.ts";
import { assignTopics, fitTfidf, fitTopics } from "../../src/index.ts";
import { analyzeCorpus } from "../../src/text/corpus/corpus.ts";
import { learnCorpus } from "../../src/text/corpus/learn.ts";
import { CLUTTER, cluttered } from "../support/clutter.ts";
import { themedTexts } from "../support/corpora.ts";

const termsOf = ({ terms, tokens }) => Array.from(tokens, (token) => terms[token]);
const topicsOf = ({ documents }) => documents.map(({ topic }) => topic);

async function withNotes(call) {
  const notes = {};
  const result = await call({ onNote: (_, { code, params }) => Object.assign(notes, { [code]: params }) });
  return { result, notes };
}

describe.each(["english", "chinese"])("in %s", (language) => {
  const texts = themedTexts(80, language);

  test.each(CLUTTER)("%s leave the terms as they were", async (kind) => {
    const clean = await learnCorpus(texts, {}, {});
    const { corpus } = await learnCorpus(cluttered(texts, kind), {}, {});
    expect(termsOf(corpus)).toEqual(termsOf(clean.corpus));
  });
});

describe("what a corpus teaches", () => {
  const places = ["梅溪湖的房价", "我住在梅溪湖", "去梅溪湖散步", "打工人很累", "都是打工人", "给打工人加薪"];
  const texts = [...cluttered(themedTexts(60), "footers"), ...places, "洛桑湖和洛桑湖，还有洛桑湖"];

  test("is the words that several texts share, and digests of footers", async () => {
    const { learned } = (await learnCorpus(texts, {}, {})).textOptions;
    expect(learned).toEqual({ words: ["打工人", "梅溪湖"], boilerplate: Array(5).fill(expect.any(Number)) });
  });

  test("is the same in any order, and reads the texts alike after a round trip through JSON", async () => {
    const { corpus, textOptions } = await learnCorpus(texts, {}, {});
    expect((await learnCorpus(texts.toReversed(), {}, { threads: 1 })).textOptions).toEqual(textOptions);
    const again = await analyzeCorpus(texts, JSON.parse(JSON.stringify(textOptions)), {});
    expect(termsOf(again)).toEqual(termsOf(corpus));
  });

  test("is no tag that names the subject", async () => {
    const tagged = themedTexts(200).map(
      (text, at) => `${["Space", "Food", "Sport", "Money"][at % 4]}: ${text}`,
    );
    expect((await learnCorpus(tagged, {}, {})).textOptions.learned.boilerplate).toEqual([]);
  });

  test("is no verdict that many reviews end with", async () => {
    const reviews = themedTexts(200).map((text, at) => (at % 40 ? text : `${text}. Highly recommended.`));
    expect((await learnCorpus(reviews, {}, {})).textOptions.learned.boilerplate).toEqual([]);
  });
});

describe("topics", () => {
  const clean = themedTexts(80);
  const texts = [...cluttered(clean, "signatures"), ...Array(30).fill("Did not answer")];

  test.each(["document", "passage"])(
    "by %s leave out signatures and non-answers, and say so",
    async (unit) => {
      const { result, notes } = await withNotes((run) => fitTopics(texts, { unit, ...run }));
      expect(JSON.stringify(result.model.topics)).not.toMatch(/regards|Analyst|answer/);
      expect(topicsOf(result).slice(80)).toEqual(Array(30).fill(-1));
      expect(notes).toMatchObject({
        "text.setAside": { counts: { signature: 80 } },
        "text.placeholders": { count: 30 },
      });
      expect(await assignTopics(result, ["N/A"])).toMatchObject([{ topic: -1 }]);
    },
  );

  test("are exactly those of the clean texts", async () => {
    const fit = async (own) => topicsOf(await fitTopics(own, { topics: 9 }));
    expect(await fit(cluttered(clean, "markup"))).toEqual(await fit(clean));
  });

  test("keep them on request", async () => {
    const { result, notes } = await withNotes((run) => fitTopics(texts, { keepBoilerplate: true, ...run }));
    expect(result.model.space.features).toContain("analyst");
    expect(Object.keys(notes)).not.toContain("text.setAside");
    expect(notes["text.repeated"]).toEqual({ text: "Did not answer", count: 30, total: 110 });
  });

  test("give an encoder the content alone", async () => {
    const { encoder } = await fitTfidf(texts);
    const seen = [];
    const spy = { ...encoder, encode: (given) => encoder.encode(seen.push(...given) ? given : []) };
    const result = await fitTopics(texts, { encoder: spy });
    await assignTopics(result, cluttered([clean[0]], "quotes"));
    expect(new Set(seen.filter(Boolean))).toEqual(new Set(clean));
    expect(topicsOf(result).slice(80)).toEqual(Array(30).fill(-1));
  });
});

test("an encoder by itself reads all that it is given", async () => {
  const { features } = await fitTfidf(["RT @otter: night bus", "Did not answer", ...range(3).map(String)]);
  expect(features).toEqual(expect.arrayContaining(["otter", "¬answer"]));
});
