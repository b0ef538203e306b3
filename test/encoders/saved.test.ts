import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { principalAxes, projectCentred } from "../../src/compute/principal-axes.ts";
import { distilStatic, fitLsa, fitTfidf, fitWhitening, loadEncoder, saveEncoder } from "../../src/index.ts";
import { alteredModel, tinyModel } from "../support/checkpoints.ts";
import { workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";
import { cosine, dense, dot, expectClose, fixture, randomRows, rowsOf } from "../support/numbers.ts";

const { folder } = workspace();
const corpus = [...themedTexts(60), ...themedTexts(20, "chinese")];
const texts = ["rocket and olive oil", "银行 loans", ""];
const lsa = async () =>
  (await fitLsa(corpus, { dimensions: 9, dictionary: ["olive oil"], stopWords: ["rocket"] })).encoder;
const bert = (path = tinyModel("bert")) => loadEncoder(path, { pooling: "cls", precision: "fp32" });

test.each([
  ["lsa", lsa],
  ["whitened-lsa", async () => fitWhitening(corpus, await lsa(), { dimensions: 4 })],
  ["whitened-transformer", async () => fitWhitening(corpus, await bert(), { dimensions: 4 })],
  ["static", async () => distilStatic(corpus, await bert(), { dimensions: 4 })],
])("%s gives the same vectors after saving and loading", async (name, make) => {
  const encoder = await make();
  await saveEncoder(encoder, join(folder, name));
  const loaded = await loadEncoder(join(folder, name));
  expect(rowsOf(await loaded.encode(texts))).toEqual(rowsOf(await encoder.encode(texts)));
});

test.each([
  ["whitened-lsa", "expected"],
  ["flow-lsa", "expected-flow"],
])("%s of format 1 still gives the vectors that it gave when it was saved", async (name, expected) => {
  const saved = fixture(`format-1/${expected}`);
  const encoder = await loadEncoder(join(import.meta.dirname, "..", "fixtures", "format-1", name));
  expectClose(rowsOf(await encoder.encode(saved.texts)), saved.vectors);
});

test("a saved encoder holds no word that only one document has, however often that is repeated", async () => {
  const secret = "rocket for Quillfeather, and Quillfeather again";
  const { encoder } = await fitLsa([...corpus, secret, secret], { dimensions: 4 });
  await saveEncoder(await fitWhitening(corpus, encoder), join(folder, "private"));
  const { features } = JSON.parse(readFileSync(join(folder, "private", "base", "wenmai.json"), "utf8"));
  expect(features).toContain("rocket");
  expect(features.join()).not.toMatch(/quillfeather/i);
});

test("principal axes leave vectors uncorrelated, with the stated variances", async () => {
  const vectors = dense(randomRows(3000, 3, 1).map(([a, b, c]) => [a + 5, a + 2 * b, c / 2, a]));
  const { mean, axes, variances } = await principalAxes(vectors, 4, {});
  const projected = rowsOf(await projectCentred(vectors, mean, axes));
  const columns = variances.map((_, axis) => projected.map((row) => row[axis]));
  expect(variances).toHaveLength(3);
  expectClose(
    columns.map((a) => columns.map((b) => dot(a, b) / 2999)),
    variances.map((variance, i) => variances.map((_, j) => (i === j ? variance : 0))),
  );
});

test("whitening spreads vectors that all pointed one way", async () => {
  const base = await bert();
  const meanCosine = async (encoder) => {
    const [first, ...others] = rowsOf(await encoder.encode(corpus));
    return others.reduce((total, other) => total + cosine(first, other), 0) / others.length;
  };
  expect(await meanCosine(base)).toBeGreaterThan(0.8);
  expect(Math.abs(await meanCosine(await fitWhitening(corpus, base)))).toBeLessThan(0.1);
});

test("whitening refuses too little text, and sparse vectors", async () => {
  await expect(fitWhitening(["rocket moon", "rocket moon"], await lsa())).rejects.toThrow(
    "texts that differ",
  );
  await expect(fitWhitening(corpus, (await fitTfidf(corpus)).encoder)).rejects.toThrow("Use LSA");
});

test("a folder is refused if its base has changed, its format is newer or it is damaged", async () => {
  const [base, saved] = [alteredModel("bert", join(folder, "changing")), join(folder, "refused")];
  await saveEncoder(await fitWhitening(corpus, await bert(base)), saved);
  alteredModel("xlm-roberta", base);
  await expect(loadEncoder(saved)).rejects.toThrow("has changed since");

  rmSync(saved, { recursive: true });
  await saveEncoder(await lsa(), saved);
  const manifest = JSON.parse(readFileSync(join(saved, "wenmai.json"), "utf8"));
  for (const [change, message] of [
    [{ format: 99 }, "Upgrade wenmai"],
    [{ features: ["one"] }, "do not fit"],
    [{ settings: 7 }, "is damaged"],
  ]) {
    writeFileSync(join(saved, "wenmai.json"), JSON.stringify({ ...manifest, ...change }));
    await expect(loadEncoder(saved)).rejects.toThrow(message);
  }
});

test("a static encoder gives the same vectors on any number of threads", async () => {
  const [encoder, many] = [await loadEncoder(tinyModel("model2vec")), themedTexts(4000)];
  const [one, three] = [
    await encoder.encode(many, { threads: 1 }),
    await encoder.encode(many, { threads: 3 }),
  ];
  expect(Buffer.from(three.data.buffer).equals(Buffer.from(one.data.buffer))).toBe(true);
  expect(one.data.some(Boolean)).toBe(true);
});
