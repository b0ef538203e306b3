import { describe, test } from "vitest";
import { compileLoss } from "../../src/compute/gradients/loss.ts";
import { filledTensor } from "../../src/compute/gradients/network.ts";
import { matrixOf } from "../../src/compute/graph.ts";
import { range } from "../../src/core/arrays.ts";
import { openTrainable } from "../../src/encoders/transformer/trainable/model.ts";
import { Sequencer } from "../../src/encoders/transformer/trainable/sequences.ts";
import { openWriter } from "../../src/encoders/transformer/trainable/writer.ts";
import { openDecoder } from "../../src/paraphrase/decoder.ts";
import { likelihoodsOf } from "../../src/paraphrase/search.ts";
import { ctmLesson } from "../../src/topics/methods/ctm.ts";
import { AdamW } from "../../src/training/adamw.ts";
import { flowLesson } from "../../src/training/flow.ts";
import { momentumQueue } from "../../src/training/momentum.ts";
import { simbertLesson } from "../../src/training/simbert.ts";
import { simcseLesson } from "../../src/training/simcse.ts";
import { tokenizePairs } from "../../src/training/tokenized.ts";
import { tinyModel } from "../support/checkpoints.ts";
import { denseGradient } from "../support/gradients.ts";
import { dot, expectClose, fixture } from "../support/numbers.ts";

const pytorch = fixture("training");

function pattern(...shape) {
  return { shape, data: filledTensor(shape).data.map((_, at) => 0.3 * Math.sin((at + 1) ** 2)) };
}

function fillWithPatterns(weights) {
  for (const [name, { shape, data }] of Object.entries(weights))
    data.set(name.endsWith(".order") ? data.map((_, at) => (at + 1) % data.length) : pattern(...shape).data);
}

async function expectLikePytorch(lesson, expected, { random = () => 0, feeds = {} } = {}) {
  const batch = { ...lesson.batch(range(lesson.examples), random), ...feeds };
  const { loss, gradients } = await (await compileLoss(lesson.weights, lesson.loss)).evaluate(batch, 0);
  expectClose([loss], [expected.loss], 1e-4);
  for (const [name, summary] of Object.entries(expected.gradients)) {
    const ours = [...denseGradient(gradients.get(name), lesson.weights[name].data.length)];
    const found = [Math.hypot(...ours), dot(ours, pattern(ours.length).data), ...ours.slice(0, 3)];
    expectClose(found, summary, 1e-4);
  }
}

async function prepare(model, pairOf) {
  return [model, await tokenizePairs(pytorch.triplets.map(pairOf), new Sequencer(model), 64, {})];
}

const open = (name) => openTrainable(tinyModel(name), undefined, "last-avg", {});

test.each(Object.keys(pytorch.supervised))("supervised SimCSE on %s", async (family) => {
  const [model, data] = await prepare(await open(family), ([a, b, negative]) => ({ a, b, negative }));
  await expectLikePytorch(simcseLesson(model, data, 0), pytorch.supervised[family]);
});

test("unsupervised SimCSE", async () => {
  const [model, data] = await prepare(await open("bert"), ([a]) => ({ a, b: a }));
  await expectLikePytorch(simcseLesson(model, data, 0), pytorch.unsupervised);
});

test("ESimCSE", async () => {
  const [model, data] = await prepare(await open("bert"), ([a]) => ({ a, b: a }));
  // These draws leave each text's tokens in order, and then choose to repeat one.
  const draws = data.tokens.flatMap(({ length }) => [...Array(length - 1).fill(0.999), 0.4]);
  const lesson = simcseLesson(model, data, 0, await momentumQueue(model, data, 0, 1));
  await expectLikePytorch(lesson, pytorch.esimcse, { random: () => draws.shift() });
});

test("SimBERT", async () => {
  const [model, data] = await prepare(await openWriter(tinyModel("bert"), undefined, {}), ([a, b]) => ({
    a,
    b,
  }));
  await expectLikePytorch(simbertLesson(model, data, 0), pytorch.simbert);
});

describe("SimBERT with a pretrained head", () => {
  async function writer(blank) {
    const model = { ...(await openWriter(tinyModel("bert"), undefined, {})), blank };
    model.weights[`${model.wordHead.dense}.weight`] = pattern(16, 16);
    return prepare(model, ([a, b]) => ({ a, b }));
  }
  const MASK = 4;

  test("learns from all blanks at once as it would from one at a time", async () => {
    await expectLikePytorch(simbertLesson(...(await writer(MASK)), 0), pytorch.writer);
  });

  test.each([
    ["blank", MASK],
    ["successor", undefined],
  ])("predicts each token by its %s, with a memory as without", async (name, blank) => {
    const [model, { tokens }] = await writer(blank);
    const [decoder, source] = [await openDecoder(model, 1), new Sequencer(model).sequence(tokens[0])];
    expectClose(
      await likelihoodsOf(model, decoder, source, tokens[1]),
      pytorch.writer.likelihoods[name],
      1e-4,
    );

    const reader = decoder.start();
    const found = [];
    let path = reader.addSource(source);
    for (const id of [...tokens[1], ...model.tokenizer.after]) {
      found.push((await reader.predict([path]))[0][id]);
      // Another draft must make no difference.
      reader.add(path, id + 1);
      path = reader.add(path, id);
    }
    expectClose(found, pytorch.writer.likelihoods[name], 1e-4);
  });
});

test("flow", async () => {
  const lesson = flowLesson(matrixOf(pattern(5, 16)), 0);
  fillWithPatterns(lesson.weights);
  await expectLikePytorch(lesson, pytorch.flow);
});

test("CTM", async () => {
  const counts = {
    rows: 5,
    cols: 7,
    data: pattern(5, 7).data.map((value) => Math.floor(Math.abs(value * 10))),
  };
  const lesson = ctmLesson(5, () => ({ counts, vectors: matrixOf(pattern(5, 4)) }), {
    topics: 3,
    background: pattern(7).data,
    seed: 0,
    dropout: 0,
  });
  fillWithPatterns(lesson.weights);
  await expectLikePytorch(lesson, pytorch.ctm, { feeds: { noise: pattern(5, 3) } });
});

test("AdamW with clipping", () => {
  const weights = { x: pattern(2, 3) };
  const optimizer = new AdamW(weights, { weightDecay: 0.2, clip: 0.6 });
  for (const step of [1, 2, 3, 4]) {
    const gradient = new Map([[0, weights.x.data.map((value) => value * step)]]);
    optimizer.update(new Map([["x", gradient]]), step, 0.1);
  }
  expectClose(weights.x.data, pytorch.adamw);
});
