import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { denseWeights } from "../../src/compute/gradients/network.ts";
import { tensorOf } from "../../src/compute/graph.ts";
import { range } from "../../src/core/arrays.ts";
import { randomSource } from "../../src/core/random.ts";
import { tensorContents } from "../../src/encoders/saved.ts";
import { openCheckpoint } from "../../src/models/weights.ts";
import { batchOrder, stepsPerEpoch } from "../../src/training/batches.ts";
import { contrastFeeds } from "../../src/training/contrast.ts";
import { devSet, spearman } from "../../src/training/dev.ts";
import { train } from "../../src/training/loop.ts";
import { repeatTokens } from "../../src/training/momentum.ts";
import { warmThenFall } from "../../src/training/schedules.ts";
import { workspace } from "../support/cli.ts";
import { dense, expectClose, randomRows } from "../support/numbers.ts";

const { folder } = workspace();
const POINTS = randomRows(50, 2, 1);
const PLAN = { steps: 300, batchSize: 10, rate: 0.1 };

/** Learns y = 2a - b + 0.5. */
function lineLesson(spoil = (y) => y) {
  return {
    weights: denseWeights("line", 2, 1, 0),
    examples: POINTS.length,
    loss: (n) => n.mean(n.square(n.sub(n.dense(n.input("x"), "line"), n.input("y")))),
    batch(examples) {
      const points = examples.map((example) => POINTS[example]);
      return {
        x: tensorOf(dense(points)),
        y: tensorOf(dense(points.map(([a, b]) => [spoil(2 * a - b + 0.5)]))),
      };
    },
  };
}

const checkpointsOf = ({ weights }, name, identity = { data: "first", rate: 0.1 }) => ({
  folder: join(folder, name),
  kind: "line",
  identity,
  contents: async () => tensorContents("line", {}, weights),
});

describe("the training loop", () => {
  test("finds the minimum, and reports a falling loss with the time left", async () => {
    const [lesson, reports] = [lineLesson(), []];
    await train(lesson, { ...PLAN, onProgress: (progress) => reports.push(progress) });
    expectClose(
      [...lesson.weights["line.weight"].data, ...lesson.weights["line.bias"].data],
      [2, -1, 0.5],
      1e-3,
    );
    expect(reports[0]).toMatchObject({ done: 1, total: 300 });
    expect(reports[0].secondsLeft).toBeGreaterThan(0);
    expect(reports.at(-1)).toMatchObject({ done: 300, secondsLeft: 0, loss: expect.closeTo(0, 4) });
  });

  test("ends with the weights that scored best", async () => {
    const [lesson, seen] = [lineLesson(), []];
    lesson.score = async () => [1, 3, 2, 3][seen.push(lesson.weights["line.weight"].data.slice()) - 1];
    const { best } = await train(lesson, { ...PLAN, steps: 15, checkEvery: 5 });
    expect(best).toEqual({ step: 5, score: 3 });
    expect(lesson.weights["line.weight"].data).toEqual(seen[1]);
  });

  test.each([Number.NaN, 1000])(
    "stops when targets turn to %d, and keeps the last checkpoint",
    async (bad) => {
      let drawn = 0;
      const lesson = lineLesson((y) => (drawn++ < 250 ? y : bad));
      const checkpoints = checkpointsOf(lesson, `diverged-${bad}`);
      await expect(train(lesson, { ...PLAN, checkEvery: 10, checkpoints })).rejects.toThrow(
        /diverged at step 26.*rate below 0.1.*step 20 is in .*diverged/,
      );
      const saved = (await openCheckpoint(join(checkpoints.folder, "model.safetensors"))).read("line.weight");
      expect(saved.data.every(Number.isFinite)).toBe(true);
    },
  );

  test("does not put collapsed weights in place of the last checkpoint", async () => {
    const [lesson, verdicts] = [lineLesson(), [false, true]];
    lesson.hasCollapsed = async () => verdicts.shift();
    const checkpoints = checkpointsOf(lesson, "collapsed");
    await expect(train(lesson, { ...PLAN, checkEvery: 10, checkpoints })).rejects.toThrow(
      /diverged by step 20.*step 10 is in/,
    );
  });

  test("lets a loss climb if the lesson is uneven", async () => {
    let drawn = 0;
    const lesson = { ...lineLesson((y) => (drawn++ === 100 ? 1000 : y)), isUneven: true };
    expect((await train(lesson, { ...PLAN, steps: 20 })).step).toBe(20);
  });

  test.each([5, 10])("an abort while step %d is scored loses neither steps nor that score", async (step) => {
    const [first, second, controller] = [lineLesson(), lineLesson(), new AbortController()];
    const plan = { ...PLAN, steps: 10, checkEvery: 5, checkpoints: checkpointsOf(first, `scoring-${step}`) };
    let scored = 0;
    first.score = async () => {
      if (5 * scored++ === step) controller.abort();
      controller.signal.throwIfAborted();
      return 0;
    };
    await expect(train(first, { ...plan, signal: controller.signal })).rejects.toThrow("abort");
    const done = [];
    second.score = async () => 1;
    const { best } = await train(second, { ...plan, onProgress: (progress) => done.push(progress.done) });
    expect([best.step, done.length]).toEqual([step, 10 - step]);
  });

  test("neither uses nor replaces the checkpoint of another run", async () => {
    const lesson = lineLesson();
    await train(lesson, { ...PLAN, steps: 4, checkEvery: 2, checkpoints: checkpointsOf(lesson, "other") });
    const checkpoints = checkpointsOf(lesson, "other", { data: "second", rate: 0.2 });
    await expect(train(lesson, { ...PLAN, checkpoints })).rejects.toThrow(
      "differs in its data, rate (0.1, now 0.2).",
    );
    expect(existsSync(join(checkpoints.folder, "training.json"))).toBe(true);
  });
});

test("an epoch has each example once, in batches of nearly one size and a new order", () => {
  fc.assert(
    fc.property(fc.integer({ min: 20, max: 200 }), fc.integer({ min: 2, max: 64 }), (examples, size) => {
      const [at, steps] = [batchOrder(examples, size, 0), stepsPerEpoch(examples, size)];
      const [first, second] = [0, steps].map((start) => range(steps).map((step) => at(start + step)));
      expect(first.flat().sort((a, b) => a - b)).toEqual(range(examples));
      expect(second.flat()).not.toEqual(first.flat());
      const sizes = first.map(({ length }) => length);
      expect(Math.max(...sizes)).toBeLessThanOrEqual(Math.min(size, Math.min(...sizes) + 1));
    }),
    { seed: 1 },
  );
});

test("the rate rises to its peak, and falls without reaching zero", () => {
  expect([0, 1, 2, 21, 39].map((step) => warmThenFall(step, 40))).toEqual([0.5, 1, 1, 0.5, 1 / 38]);
  expect(warmThenFall(0, 1)).toBe(1);
});

test("a text is no negative for itself, or for one that it is paired with", () => {
  // The pairs are 1-2, 1-3, 4-2 and 5-1, and 4 is also a hard negative.
  const { excluded } = contrastFeeds([1, 1, 4, 5], [2, 3, 2, 1, 4], range(4));
  expect([...excluded.data].map((value) => +(value < 0))).toEqual(
    [
      [0, 1, 1, 1, 0],
      [1, 0, 1, 1, 0],
      [1, 0, 0, 0, 1],
      [0, 0, 0, 0, 0],
    ].flat(),
  );
});

test("word repetition doubles up to a third of the tokens in place, within the room", () => {
  const random = randomSource(0);
  const lengthsIn = (room) =>
    range(200).map(() => {
      const repeated = repeatTokens(range(20), room, random);
      expect(repeated.filter((token, at) => token !== repeated[at - 1])).toEqual(range(20));
      return repeated.length;
    });
  expect(new Set(lengthsIn(99))).toEqual(new Set([20, 21, 22, 23, 24, 25, 26]));
  expect(Math.max(...lengthsIn(21))).toBe(21);
});

test("dev scores: Spearman with ties as SciPy has it, and ranks that a collapsed model cannot win", async () => {
  expect(spearman([1, 2, 3, 4, 5], [5, 6, 7, 8, 7])).toBeCloseTo(0.820783, 5);
  const { score } = devSet(range(5).map((n) => ({ a: `a${n}`, b: `b${n}` })));
  expect(await score(dense(range(10).map((row) => range(5).map((col) => +(row % 5 === col)))))).toBe(1);
  expect(await score(dense(range(10).map(() => [1, 0])))).toBeCloseTo(0.2);
});
