import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { distilStatic, fitFlow, fitLsa, fitTfidf, fitWhitening, loadEncoder } from "../../src/index.ts";
import { tinyModel } from "../support/checkpoints.ts";
import { workspace } from "../support/cli.ts";
import { themedTexts, themeVectorFile } from "../support/corpora.ts";
import { cosine, dot, expectClose, rowsOf } from "../support/numbers.ts";

const { folder, write } = workspace();
const corpus = [...themedTexts(60), ...themedTexts(60, "chinese")];
const lsa = async () => (await fitLsa(corpus, { dimensions: 12 })).encoder;

/** These know the themes' words. The tiny transformers have random weights, and know nothing. */
const KNOWING = {
  "TF-IDF": async () => (await fitTfidf(corpus)).encoder,
  "character TF-IDF": async () => (await fitTfidf(corpus, { wordNgrams: 0, charNgrams: [2, 3] })).encoder,
  LSA: lsa,
  "built-in": () => loadEncoder("built-in"),
  "whitened LSA": async () => fitWhitening(corpus, await lsa(), { dimensions: 7 }),
  "word vectors": () => loadEncoder(join(folder, write("themes.vec", themeVectorFile()))),
};
const RANDOM = {
  "fp32 transformer": () => loadEncoder(tinyModel("bert"), { precision: "fp32" }),
  "int8 transformer": () => loadEncoder(tinyModel("mpnet"), { precision: "int8" }),
  Model2Vec: () => loadEncoder(tinyModel("model2vec")),
  flow: async () => fitFlow(corpus, await loadEncoder(tinyModel("bert"), { precision: "fp32" })),
  distilled: async () => distilStatic(corpus, await loadEncoder(tinyModel("bert"))),
};

describe.each(Object.entries({ ...KNOWING, ...RANDOM }))("%s", (name, make) => {
  let encoder = {};
  const encode = async (texts, options) => rowsOf(await encoder.encode(texts, options));
  beforeAll(async () => {
    encoder = await make();
  }, 60_000);

  test("gives a finite vector a text, and nothing for nothing", async () => {
    const vectors = await encode(["rocket launch", "银行贷款", "", "ζζζ 😀", "moon ".repeat(2000)]);
    expect(vectors.map((vector) => vector.filter(Number.isFinite).length)).toEqual(
      Array(5).fill(encoder.dimensions),
    );
    expect(cosine(vectors[0], vectors[1])).toBeLessThan(0.999);
    expect(await encode([])).toEqual([]);
  });

  test("ignores the rest of the batch and the number of threads", async () => {
    const together = await encode([...corpus, "", "火箭 rocket"], { threads: 2 });
    expectClose(together.slice(-1), await encode(["火箭 rocket"], { threads: 1 }), 1e-6);
  });

  test("refuses what is not text, and stops when aborted", async () => {
    await expect(encoder.encode([7])).rejects.toThrow("must be a string");
    await expect(encoder.encode(corpus, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  });

  if (name in KNOWING) {
    test.each([
      ["rocket orbit moon", "moon rocket launch", "butter garlic sauce"],
      ["银行贷款利率", "銀行存款利率", "前锋进球"],
    ])("puts %s nearer to %s than to %s", async (...texts) => {
      const [text, near, far] = await encode(texts);
      expect(dot(text, text)).toBeCloseTo(1, 5);
      expect(cosine(text, near)).toBeGreaterThan(cosine(text, far) + 0.2);
    });

    test("gives zeros for blank and unknown text", async () => {
      expect((await encode(["", "ζζζ"])).flat().some(Boolean)).toBe(false);
    });
  }
});
