import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { range } from "../../src/core/arrays.ts";
import { normalizeRows } from "../../src/core/matrix.ts";
import { randomSource } from "../../src/core/random.ts";
import { openTrainable } from "../../src/encoders/transformer/trainable/model.ts";
import { Sequencer } from "../../src/encoders/transformer/trainable/sequences.ts";
import { vectorsOf } from "../../src/encoders/transformer/trainable/vectors.ts";
import {
  fitFlow,
  loadEncoder,
  paraphrase,
  saveEncoder,
  trainEsimcse,
  trainSimbert,
  trainSimcse,
} from "../../src/index.ts";
import { loadedWriter } from "../../src/paraphrase/loaded.ts";
import { hasNewSlip, keepsFacts } from "../../src/paraphrase/meaning.ts";
import { casedLike, speller } from "../../src/paraphrase/spelling.ts";
import { devSet } from "../../src/training/dev.ts";
import { tinyModel } from "../support/checkpoints.ts";
import { workspace } from "../support/cli.ts";
import { cosine, dense, expectClose, randomRows, rowsOf } from "../support/numbers.ts";

const { folder } = workspace();
const encoder = tinyModel("bert");
let runs = 0;
const optionsOf = (more = {}) => ({
  encoder,
  out: join(folder, `model${runs++}`),
  rate: 0.005,
  threads: 1,
  ...more,
});
const weightsIn = (out) => readFileSync(join(out, "model.safetensors"));
const load = (name, options) => loadEncoder(name, { precision: "fp32", threads: 1, ...options });

/** In this language, a sentence of the letters a to h means the same as it does in the letters m to t. */
const random = randomSource(1);
const SENTENCES = [
  ...new Set(
    range(600).map(() =>
      range(3)
        .map(() => "abcdefgh"[Math.floor(random() * 8)])
        .join(" "),
    ),
  ),
];
const translate = (text) => text.replace(/\w/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 12));
const PAIRS = SENTENCES.map((a) => ({ a, b: translate(a) }));
const [HELD, TRAIN] = [PAIRS.slice(0, 30), PAIRS.slice(30)];

async function retrieval(name, options) {
  const { texts, score } = devSet(HELD);
  return score(normalizeRows(await (await load(name, options)).encode(texts)));
}

describe.each([
  ["unsupervised SimCSE", trainSimcse, SENTENCES],
  ["supervised SimCSE", trainSimcse, TRAIN],
  ["ESimCSE", trainEsimcse, SENTENCES],
  ["SimBERT", trainSimbert, TRAIN],
])("%s", (_, method, examples) => {
  test("lowers its loss, and resumes after an interruption to the same weights", async () => {
    const settings = { steps: 40, batchSize: 16, checkEvery: 15, dev: HELD };
    const [whole, losses] = [optionsOf(settings), []];
    const result = await method(examples, { ...whole, onProgress: ({ loss }) => loss && losses.push(loss) });
    expect(result.loss).toBeLessThan(0.9 * losses[3]);

    const [broken, controller, notes] = [optionsOf(settings), new AbortController(), []];
    const onProgress = ({ stage, done }) => stage === "Training" && done === 22 && controller.abort();
    await expect(method(examples, { ...broken, signal: controller.signal, onProgress })).rejects.toThrow(
      "abort",
    );
    expect(existsSync(broken.out)).toBe(false);
    expect((await load(`${broken.out}.checkpoint`)).dimensions).toBe(16);
    expect(await method(examples, { ...broken, onNote: (note) => notes.push(note) })).toEqual(result);
    expect(notes.join()).toContain("from step 22 of 40");
    expect(weightsIn(broken.out).equals(weightsIn(whole.out))).toBe(true);
    expect(existsSync(`${broken.out}.checkpoint`)).toBe(false);
  });

  test("refuses too little data", async () => {
    const few = range(50).map((n) => examples[n % 5]);
    await expect(method(few, optionsOf())).rejects.toThrow(/at least 20 different .* got 5/);
  });
});

describe("SimCSE", () => {
  test.each(["last-avg", "cls"])("learns to find the partners of unseen texts, by %s", async (pooling) => {
    const options = optionsOf({ pooling, steps: 200, batchSize: 32, dropout: 0, dev: HELD });
    const { best } = await trainSimcse(TRAIN, options);
    expect(await retrieval(encoder, { pooling })).toBeLessThan(0.25);
    expect(best.score).toBeGreaterThan(0.6);
    expect(await retrieval(options.out)).toBeCloseTo(best.score, 3);
  });

  test.each(["albert", "ernie", "distilbert", "mpnet", "roberta", "sentence"])(
    "saves %s so that the encoder gives the vectors that training saw",
    async (family) => {
      const options = optionsOf({ encoder: tinyModel(family), steps: 3 });
      await trainSimcse(SENTENCES, options);
      const texts = ["a b", "火箭 bank"];
      const model = await openTrainable(options.out, undefined, "cls", {});
      const sequencer = new Sequencer(model);
      const trained = await vectorsOf(
        model,
        texts.map((text) => sequencer.sequence(sequencer.tokensOf(text))),
        {},
      );
      const encode = async (name) =>
        normalizeRows(await (await load(name, { pooling: "last-avg" })).encode(texts));
      expectClose((await encode(options.out)).data, trained.data);
      const moved = cosine(rowsOf(await encode(options.encoder))[0], rowsOf(trained)[0]);
      expect(moved).toBeLessThan(0.99999);
      expect(moved).toBeGreaterThan(0.8);
    },
  );

  test("each option changes the weights", async () => {
    const changes = [{}, { seed: 1 }, { rate: 0.001 }, { dropout: 0.3 }, { batchSize: 8 }, { maxTokens: 4 }];
    const more = [{ pooling: "cls" }, { epochs: 2 }, { steps: 3 }, { minScore: 1 }];
    const pairs = TRAIN.slice(0, 70).map(({ a, b }, n) => ({ a: `${a} ${a}`, b, score: n % 3 }));
    const results = new Set();
    for (const options of [...changes, ...more].map((change) => optionsOf({ batchSize: 16, ...change }))) {
      await trainSimcse(pairs, options);
      results.add(weightsIn(options.out).toString("base64"));
    }
    expect(results.size).toBe(changes.length + more.length);
  });

  test("says what it leaves out", async () => {
    const notes = [];
    const pairs = [...TRAIN.slice(0, 60).map((pair, n) => ({ ...pair, score: n % 2 })), { a: " ", b: "b" }];
    await trainSimcse(
      [...pairs, { a: "a ".repeat(99), b: "b", score: 1 }],
      optionsOf({ onNote: (note) => notes.push(note) }),
    );
    expect(notes.join("\n")).toMatch(/1 pairs with a blank.*\n.*31 of 61 pairs.*\n.*first 64 tokens of 1 of/);
  });

  test("does not save a model that has collapsed", async () => {
    const options = optionsOf({ steps: 20, rate: 0.2, batchSize: 16 });
    await expect(trainSimcse(TRAIN, options)).rejects.toThrow("nearly the same vector");
    expect(existsSync(options.out)).toBe(false);
  });

  test("does not replace the model that it starts from", async () => {
    const first = optionsOf({ steps: 1 });
    await trainSimcse(SENTENCES, first);
    await expect(trainSimcse(SENTENCES, { ...first, encoder: first.out })).rejects.toThrow("starts from");
    const link = join(folder, "link");
    symlinkSync(first.out, link, "junction");
    await expect(trainSimcse(SENTENCES, { ...first, encoder: link })).rejects.toThrow("starts from");
  });
});

describe("paraphrase", () => {
  test("a SimBERT writes and finds the paraphrases of unseen sentences", async () => {
    const options = optionsOf({ steps: 900, rate: 0.01, dropout: 0, checkEvery: 1000 });
    await trainSimbert(TRAIN, options);
    expect(await retrieval(options.out)).toBeGreaterThan(0.8);
    const lists = [];
    for (const { a } of HELD.slice(0, 10))
      lists.push(await paraphrase(a, { encoder: options.out, top: 3, threads: 1 }));
    expect(lists.filter(([best], index) => best?.text === HELD[index].b).length).toBeGreaterThanOrEqual(8);
    for (const list of lists) expect(list).toEqual(list.toSorted((a, b) => b.score - a.score).slice(0, 3));
    expect(await paraphrase("火箭 银行 贷款", { encoder: options.out, threads: 1 })).toEqual([]);
    await expect(paraphrase("a ".repeat(99), { encoder: options.out })).rejects.toThrow("99 tokens");
  });

  test("a model is read once, and again when it has been trained anew", async () => {
    const options = optionsOf({ steps: 1 });
    await trainSimbert(TRAIN, options);
    const first = await loadedWriter(options.out, {});
    expect((await loadedWriter(options.out, {})) === first).toBe(true);
    expect(first.blank).toBeUndefined();
    // It now has a head, and so is asked about blanks, as a pretrained model is.
    const again = optionsOf({ encoder: options.out, steps: 1 });
    await trainSimbert(TRAIN, again);
    expect((await loadedWriter(again.out, {})).blank).toBe(first.vocabulary["[MASK]"]);
    await trainSimbert(TRAIN, { ...again, encoder });
    expect((await loadedWriter(again.out, {})).blank).toBeUndefined();
  });

  test.each([
    ["It isn't working", "why doesnt it work?", true],
    ["It isn't working", "it is working", false],
    ["I paid 20 euros", "i paid 2 euros", false],
    ["Where is my PIN?", "where is my pin pin?", false],
    ["I want an ATM", "i need a atm", false],
    ["你是不是机器人", "你是机器人吗", true],
    ["你是怎么来的", "你是来的", false],
    ["我不知道", "我知道", false],
    ["谢谢你", "真是谢谢你", true],
    ["怎么查保修", "怎么查保修保修", false],
  ])("for %j, %j may stand: %s", (original, text, expected) => {
    expect(keepsFacts(original, text) && !hasNewSlip(original, text)).toBe(expected);
  });

  test("takes its capitals from the original", () => {
    expect(casedLike("My PIN fails in Spain", "why does my pin fail in spain? i wonder")).toBe(
      "Why does my PIN fail in Spain? I wonder",
    );
  });

  test("refuses a model that cannot write", async () => {
    await expect(paraphrase("a", { encoder })).rejects.toThrow("cannot write text");
    await expect(paraphrase("a", { encoder: tinyModel("mpnet") })).rejects.toThrow("SimBERT needs");
  });

  test.each([
    ["the man ' s play ##ing , at 3 . 5 % .", "the man's playing, at 3.5%."],
    ['" yes " or " no', '"yes" or "no'],
    ["怎 么 用 gpt - 4 ？", "怎么用gpt-4？"],
  ])("spells %s", (tokens, text) => {
    const vocabulary = Object.fromEntries(tokens.split(" ").map((token, id) => [token, id]));
    const ids = tokens.split(" ").map((token) => vocabulary[token]);
    expect(speller({ vocabulary, continuation: "##" })(ids)).toBe(text);
  });
});

describe("flow", () => {
  /** The mean squared cosine between texts, which is 1/dimensions for a Gaussian. */
  function crowding(vectors) {
    const rows = rowsOf(vectors);
    return (
      rows.slice(1).reduce((total, row, index) => total + cosine(row, rows[index]) ** 2, 0) / rows.length
    );
  }

  test("leaves a dead dimension near zero", async () => {
    const encode = async (texts) => dense(randomRows(texts.length, 7, 1).map((row) => [...row, 0.5]));
    const flow = await fitFlow(SENTENCES, { dimensions: 8, encode }, { steps: 40 });
    expect(Math.max(...(await flow.encode(SENTENCES)).data.map(Math.abs))).toBeLessThan(3);
  });

  test("spreads the vectors out, inverts, and is saved whole", async () => {
    const base = await load(encoder, { pooling: "max" });
    const flow = await fitFlow(SENTENCES, base, { steps: 400, rate: 0.01 });
    const [before, after] = [await base.encode(SENTENCES), await flow.encode(SENTENCES)];
    const standardized = await (await fitFlow(SENTENCES, base, { steps: 1, rate: 1e-9 })).encode(SENTENCES);
    expect(crowding(after)).toBeLessThan(0.8 * crowding(standardized));
    expectClose((await flow.invert(after)).data, before.data, 1e-4);
    await saveEncoder(flow, join(folder, "flow"));
    expectClose((await (await loadEncoder(join(folder, "flow"))).encode(SENTENCES)).data, after.data, 1e-5);
  });
});
