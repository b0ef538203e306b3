import { fileURLToPath } from "node:url";
import { threadId } from "node:worker_threads";
import { expect, test } from "vitest";
import { Team } from "../../src/compute/parallel.ts";
import { onThreads } from "../../src/compute/stream.ts";
import { Helpers } from "../../src/compute/workers.ts";
import { range } from "../../src/core/arrays.ts";
import { InputError } from "../../src/core/errors.ts";
import { loadEncoder } from "../../src/index.ts";
import { collect } from "../../src/text/corpus/batches.ts";
import { doubling } from "../support/doubling.ts";

const threadsOf = (results) => new Set(results.map(({ thread }) => thread));

test("a team's results are in order, and come from the calling thread and every helper", async () => {
  const results = await new Team({ threads: 3 }, Infinity).map(doubling, range(40));
  expect(results.map(({ value }) => value)).toEqual(range(40).map((number) => 2 * number));
  expect(threadsOf(results).size).toBe(3);
  expect(threadsOf(results)).toContain(threadId);
});

test("a stream's results are in order, and helpers share in them", async () => {
  async function* numbers() {
    for (const task of range(40)) yield { task };
  }
  const results = (await collect(onThreads(doubling, numbers(), { threads: 2 }))).map(([, result]) => result);
  expect(results.map(({ value }) => value)).toEqual(range(40).map((number) => 2 * number));
  expect(threadsOf(results).size).toBe(2);
});

test("helpers start only for work that repays it, now or added up", () => {
  const run = { threads: 4 };
  Helpers.of(run).forgoneMs = 0;
  expect([10, 100, 10_000].map((estimatedMs) => new Team(run, estimatedMs).size)).toEqual([1, 1, 4]);
  Helpers.of(run).forgoneMs = 10_000;
  expect([10, 100].map((estimatedMs) => new Team(run, estimatedMs).size)).toEqual([1, 4]);
});

test("a static model's short calls add up, as those of a stream must", async () => {
  const run = { threads: 5 };
  const encoder = await loadEncoder(fileURLToPath(new URL("../fixtures/models/model2vec", import.meta.url)));
  Helpers.of(run).forgoneMs = 0;
  await encoder.encode(Array(1000).fill("the cat sat ".repeat(100)), run);
  expect(Helpers.of(run).forgoneMs).toBeGreaterThan(0);
});

test.each([0, 1])("an input error in task %i keeps its class, on whichever thread", async (faulty) => {
  const tasks = range(2).map((number) => (number === faulty ? -1 : number));
  await expect(new Team({ threads: 2 }, Infinity).map(doubling, tasks)).rejects.toThrow(InputError);
});

test("an abort stops a team", async () => {
  const control = new AbortController();
  const team = new Team({ threads: 2, signal: control.signal }, Infinity);
  let done = 0;
  await expect(team.map(doubling, range(1000), () => ++done && control.abort())).rejects.toThrow(/abort/);
  expect(done).toBeLessThan(5);
});
