import { beforeAll, describe, expect, test } from "vitest";
import { wordAverageEncoder } from "../../src/encoders/word-average.ts";
import { fitLsa, fitTfidf } from "../../src/index.ts";
import { themedTexts, themeVectors } from "../support/corpora.ts";
import { cosine, dot, expectClose, rowsOf } from "../support/numbers.ts";

const corpus = [...themedTexts(60), ...themedTexts(60, "chinese")];

const ENCODERS = {
  "TF-IDF": async () => (await fitTfidf(corpus)).encoder,
  "character TF-IDF": async () => (await fitTfidf(corpus, { wordNgrams: 0, charNgrams: [2, 3] })).encoder,
  "word vectors": () => wordAverageEncoder(themeVectors(), {}),
  LSA: async () => (await fitLsa(corpus, { dimensions: 12 })).encoder,
};

describe.each(Object.entries(ENCODERS))("%s", (_, make) => {
  let encoder = {};
  const encode = async (texts) => rowsOf(await encoder.encode(texts));
  beforeAll(async () => {
    encoder = await make();
  });

  test("gives a unit vector a text", async () => {
    for (const vector of await encode(["rocket launch", "银行贷款"])) {
      expect(vector).toHaveLength(encoder.dimensions);
      expect(dot(vector, vector)).toBeCloseTo(1, 5);
    }
  });

  test("ignores the rest of the batch", async () => {
    expectClose((await encode(["bank loan", "", "火箭 rocket"])).slice(2), await encode(["火箭 rocket"]));
  });

  test.each([
    ["rocket orbit moon", "moon rocket launch", "butter garlic sauce"],
    ["银行贷款利率", "銀行存款利率", "前锋进球"],
  ])("puts %s nearer to %s than to %s", async (...texts) => {
    const [text, near, far] = await encode(texts);
    expect(cosine(text, near)).toBeGreaterThan(cosine(text, far) + 0.2);
  });

  test("gives zeros for blank and unknown text, and nothing for nothing", async () => {
    expect((await encode(["", "ζζζ"])).flat().some(Boolean)).toBe(false);
    expect(await encode([])).toEqual([]);
  });

  test("refuses what is not text, and stops when aborted", async () => {
    await expect(encoder.encode([7])).rejects.toThrow("must be a string");
    await expect(encoder.encode(corpus, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  });
});
