import { mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { TensorGraph } from "../../src/compute/graph.ts";
import { integerProduct, quantizeRows, signedBytesAreExact } from "../../src/compute/linear.ts";
import { compile } from "../../src/compute/onnx.ts";
import { neuralModelFor } from "../../src/encoders/neural.ts";
import { InputError, loadEncoder } from "../../src/index.ts";
import { openCheckpoint, safetensorsBytes } from "../../src/models/weights.ts";
import { alteredModel, tinyModel } from "../support/checkpoints.ts";
import { workspace } from "../support/cli.ts";
import { cosine, dense, dot, expectClose, fixture, randomRows, rowsOf } from "../support/numbers.ts";

const { texts, checkpoints, sentence, model2vec } = fixture("tiny-models");
const { folder } = workspace();
const encode = async (model, options, batch = texts, run = {}) =>
  rowsOf(await (await loadEncoder(model, options)).encode(batch, run));

describe.each(Object.entries(checkpoints))("%s", (name, expected) => {
  const poolings =
    name === "bert" ? Object.keys(expected) : ["first-last-avg", name === "distilbert" ? "cls" : "pooler"];

  test.each(poolings)("gives transformers' vectors with %s", async (pooling) => {
    expectClose(await encode(tinyModel(name), { pooling, precision: "fp32" }), expected[pooling], 1e-4);
  });

  test("comes close in 8 bits", async () => {
    const vectors = await encode(tinyModel(name), { precision: "int8" });
    for (const [row, vector] of vectors.entries()) {
      expect(cosine(vector, expected["first-last-avg"][row])).toBeGreaterThan(0.999);
    }
    expect(vectors[0][0]).not.toBeCloseTo(expected["first-last-avg"][0][0], 4);
  });
});

test("8-bit products are right with unsigned weights, and with signed ones where the probe allows them", async () => {
  const [inputs, weights] = [randomRows(9, 128, 1), randomRows(20, 128, 2)];
  for (const signed of new Set([false, await signedBytesAreExact()])) {
    const graph = new TensorGraph();
    const output = integerProduct(
      graph,
      dense(weights),
      signed,
    )(quantizeRows(graph, graph.input("x"), false));
    const { data } = await (await compile(graph, output)).run({
      x: { shape: [9, 128], data: dense(inputs).data },
    });
    expectClose(
      data,
      inputs.map((row) => weights.map((column) => dot(row, column))),
      0.1,
    );
  }
});

test("the default precision is 8 bits only for a model that bears it", async () => {
  expect((await loadEncoder(tinyModel("bert"))).precision).toBe("int8");
  // Weights of very unequal size that cancel out are more than a byte can hold.
  const model = alteredModel("bert", join(folder, "sharp"));
  const checkpoint = await openCheckpoint(join(model, "model.safetensors"));
  const tensors = Object.fromEntries(checkpoint.names.map((name) => [name, checkpoint.read(name)]));
  const [expand, contract] = ["intermediate", "output"].map(
    (part) => tensors[`encoder.layer.1.${part}.dense.weight`].data,
  );
  expand.copyWithin(16, 0, 16);
  tensors["encoder.layer.1.intermediate.dense.bias"].data.fill(1, 0, 2);
  for (let row = 0; row < 16; row++) contract.set([300, -300], 24 * row);
  writeFileSync(join(model, "model.safetensors"), Buffer.concat(safetensorsBytes(tensors)));
  expect((await loadEncoder(model)).precision).toBe("fp32");
});

test.each(["query", "document"])(
  "honours a sentence-transformers folder, with the %s prompt",
  async (role) => {
    const onNote = vi.fn();
    expectClose(
      await encode(tinyModel("sentence"), { precision: "fp32", longTexts: "cut" }, texts, { role, onNote }),
      sentence[role],
      1e-4,
    );
    expect(onNote.mock.calls).toEqual([["Cut 1 of 4 texts to 32 tokens (id 3)."]]);
  },
);

test.each(Object.entries(fixture("sentence-variants")))(
  "honours %s as sentence-transformers does",
  async (name, expected) => {
    const model = alteredModel("sentence", join(folder, name), expected.change, expected.file);
    if (name === "use_residual") {
      const path = join(model, "2_Dense", "model.safetensors");
      const checkpoint = await openCheckpoint(path);
      const tensors = Object.fromEntries(checkpoint.names.map((name) => [name, checkpoint.read(name)]));
      const { shape, data } = tensors["linear.weight"];
      tensors["residual.weight"] = { shape, data: data.map((value) => -2 * value) };
      writeFileSync(path, Buffer.concat(safetensorsBytes(tensors)));
    }
    const encoder = await loadEncoder(model, { precision: "fp32", longTexts: "cut", threads: 1 });
    for (const role of ["query", "document"])
      expectClose(rowsOf(await encoder.encode(texts, { role })), expected[role], 1e-4);
  },
);

test("the user's prompts replace the model's", async () => {
  const options = { precision: "fp32", longTexts: "cut", documentPrompt: "ask: ", threads: 1 };
  expectClose(await encode(tinyModel("sentence"), options), sentence.query, 1e-4);
});

test("notes tell what was chosen for a plain checkpoint, and that E5 wants prompts", async () => {
  const onNote = vi.fn();
  await loadEncoder(alteredModel("bert", join(folder, "e5-small")), { onNote, threads: 1 });
  expect(onNote.mock.calls.join("\n")).toMatch(/first-last-avg is used.*\n.*int8.*\n.*--query-prompt/);
});

test("a long text is the mean of its chunks", async () => {
  const halves = ["a b ".repeat(60), "x y ".repeat(60)];
  const [whole, first, second] = await encode(tinyModel("bert"), { precision: "fp32" }, [
    halves.join(""),
    ...halves,
  ]);
  expectClose(
    whole,
    first.map((value, i) => (value + second[i]) / 2),
  );
});

test("gives Model2Vec's vectors", async () => {
  expectClose(await encode(tinyModel("model2vec"), {}, [...texts, "a ζ"]), model2vec, 2e-3);
});

describe("the cache", () => {
  const cache = join(folder, "cache", "vectors");
  vi.stubEnv("WENMAI_CACHE", join(folder, "cache"));
  async function countEncoded(model, options, batch) {
    let count = 0;
    const onProgress = ({ total }) => {
      count = total;
    };
    const vectors = await encode(model, { cache: true, precision: "fp32", ...options }, batch, {
      onProgress,
    });
    expect(vectors).toEqual(await encode(model, { precision: "fp32", ...options }, batch));
    return count;
  }

  test("spares texts that the same model and options have seen, and survives damage", async () => {
    const model = tinyModel("bert");
    expect(await countEncoded(model, {}, ["secret words", "b", "b"])).toBe(2);
    expect(await countEncoded(model, {}, ["b", "secret words", "c"])).toBe(1);
    expect(await countEncoded(model, { pooling: "cls" }, ["b"])).toBe(1);
    expect(await countEncoded(tinyModel("xlm-roberta"), {}, ["b"])).toBe(1);
    for (const file of readdirSync(cache).map((name) => join(cache, name))) {
      const bytes = readFileSync(file);
      expect(bytes.includes("secret")).toBe(false);
      writeFileSync(file, bytes.fill(7, bytes.length - 3));
    }
    expect(await countEncoded(model, {}, ["c"])).toBe(1);
  });
});

test.each([
  [["The bank said that it will raise rates.", "José flies to LA"], "all-MiniLM"],
  [["a car crash"], "all-MiniLM"],
  [["央行宣布加息", "The bank raised rates."], "multilingual"],
  [["La banque a dit que les taux montent."], "multilingual"],
  [[], "multilingual"],
])("neural chooses for %j a model named %s", (sample, name) => {
  expect(neuralModelFor(sample)).toContain(name);
});

const altered = (name, changes) => alteredModel("bert", join(folder, name), changes);
const truncated = altered("truncated");
truncateSync(join(truncated, "model.safetensors"), 9000);
mkdirSync(join(folder, "empty"));

test.each([
  [altered("gpt", { model_type: "gpt2" }), {}, /architecture "gpt2".*bert, ernie/],
  [
    alteredModel("sentence", join(folder, "novel"), { novel: 1 }, "1_Pooling/config.json"),
    {},
    /"novel" = 1 in its 1_Pooling/,
  ],
  [altered("relative", { position_embedding_type: "relative_key" }), {}, /position_embedding_type/],
  [altered("deeper", { num_hidden_layers: 3 }), {}, /lack "encoder.layer.2/],
  [altered("wider", { hidden_size: 32 }), {}, /do not fit/],
  [truncated, {}, /Download or save the model again/],
  [join(folder, "empty"), {}, /no config.json/],
  [tinyModel("distilbert"), { pooling: "pooler" }, /has no pooler. Use/],
  [tinyModel("model2vec"), { pooling: "cls" }, /needs a transformer/],
  ["lsa", {}, /train lsa/],
])("case %# is refused with a remedy", async (model, options, message) => {
  const error = await loadEncoder(model, options).catch((reason) => reason);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});
