import { fileURLToPath } from "node:url";
import { threadId } from "node:worker_threads";
import { expect, test } from "vitest";
import { mapBlocks } from "../../src/compute/blocks.ts";
import { TaskGroup } from "../../src/compute/parallel.ts";
import { SharedPool } from "../../src/compute/pools.ts";
import { onThreads, withRowIds } from "../../src/compute/stream.ts";
import { range } from "../../src/core/arrays.ts";
import { OptionError } from "../../src/core/options.ts";
import { loadEncoder } from "../../src/index.ts";
import { collect } from "../../src/text/corpus/batches.ts";
import { doubling } from "../support/doubling.ts";

const threadsOf = (results) => new Set(results.map(({ thread }) => thread));

test("a group's results are in order, and come from the calling thread and the whole pool", async () => {
  const results = await new TaskGroup({ threads: 3 }, Infinity).map(doubling, range(40));
  expect(results.map(({ value }) => value)).toEqual(range(40).map((number) => 2 * number));
  expect(threadsOf(results).size).toBe(3);
  expect(threadsOf(results)).toContain(threadId);
});

test("a stream's results are in order, and the pool shares in them", async () => {
  async function* numbers() {
    for (const task of range(40)) yield { task };
  }
  const results = (await collect(onThreads(doubling, numbers(), { threads: 2 }))).map(([, result]) => result);
  expect(results.map(({ value }) => value)).toEqual(range(40).map((number) => 2 * number));
  expect(threadsOf(results).size).toBe(2);
});

test("the shared pool starts only for work that repays it, now or added up", () => {
  const run = { threads: 4 };
  SharedPool.of(run).aloneMs = 0;
  expect([10, 100, 10_000].map((estimatedMs) => new TaskGroup(run, estimatedMs).size)).toEqual([1, 1, 4]);
  SharedPool.of(run).aloneMs = 10_000;
  expect([10, 100].map((estimatedMs) => new TaskGroup(run, estimatedMs).size)).toEqual([1, 4]);
});

test("a static model's short calls add up, as those of a stream must", async () => {
  const run = { threads: 5 };
  const encoder = await loadEncoder(fileURLToPath(new URL("../fixtures/models/model2vec", import.meta.url)));
  SharedPool.of(run).aloneMs = 0;
  await encoder.encode(Array(1000).fill("the cat sat ".repeat(100)), run);
  expect(SharedPool.of(run).aloneMs).toBeGreaterThan(0);
});

test.each([0, 1])(
  "an input error in task %i keeps its class, code and option, on whichever thread",
  async (faulty) => {
    const tasks = range(2).map((number) => (number === faulty ? -1 : number));
    const error = await new TaskGroup({ threads: 2 }, Infinity).map(doubling, tasks).catch((error) => error);
    expect(error).toBeInstanceOf(OptionError);
    expect(error).toMatchObject({ option: "number", code: "options.atLeast", params: { least: 0 } });
  },
);

test("blocks cover the rows in order, at the given multiples, here or on other machines", async () => {
  const blocks = {
    rows: 100,
    estimatedMs: Infinity,
    mostRows: 40,
    multipleOf: 16,
    taskFor: ({ start }) => start,
  };
  const starts = async (run) => (await mapBlocks(doubling, blocks, run)).map(({ value }) => value / 2);
  expect(await starts({ threads: 1 })).toEqual([0, 48, 96]);
  expect(await starts({ threads: 4 })).toEqual([0, 32, 64, 96]);

  const ids = [];
  async function* executor(kernel, stream) {
    for await (const work of stream) {
      ids.push(...work.ids());
      yield [work, kernel.run(work.task)];
    }
  }
  executor.isRemote = true;
  expect(await starts(withRowIds({ executor }, (row) => `row ${row}`))).toEqual([0, 48, 96]);
  expect(ids).toEqual(range(100).map((row) => `row ${row}`));
});

test("an abort stops a group", async () => {
  const control = new AbortController();
  const group = new TaskGroup({ threads: 2, signal: control.signal }, Infinity);
  let done = 0;
  await expect(group.map(doubling, range(1000), () => ++done && control.abort())).rejects.toThrow(/abort/);
  expect(done).toBeLessThan(5);
});
