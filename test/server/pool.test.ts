import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
// Workers run the built code.
import { ProcessPool } from "../../dist/server/processes/pool.js";

// They would inherit the test's loader of TypeScript, which is most of the time that one takes to start.
process.execArgv = [];

const source = `
  let running = 0;
  export async function act({ crash, spin }) {
    if (crash) process.kill(process.pid, "SIGKILL");
    while (spin);
    running++;
    await null;
    const together = running;
    await null;
    running--;
    return { pid: process.pid, together };
  }`;
const handler = { module: `data:text/javascript,${encodeURIComponent(source)}`, run: function act() {} };

function poolOf(options) {
  const pool = new ProcessPool(options);
  onTestFinished(() => pool.close());
  return (task = {}, how = {}) => pool.run(handler, task, how);
}

test("small tasks that wait go to the worker together", async () => {
  const run = poolOf();
  const results = await Promise.all([1, 1, 1, 1, 1e6].map((bytes) => run({}, { bytes })));
  expect(results.map(({ together }) => together)).toEqual([1, 3, 3, 3, 1]);
});

test("a worker that dies or is stopped takes only its own task with it", async () => {
  const run = poolOf();
  const controller = new AbortController();
  const [crashed, stopped, next] = [
    run({ crash: true }),
    run({ spin: true }, { signal: controller.signal }),
    run(),
  ];
  await expect(crashed).rejects.toMatchObject({ fault: { status: 503 } });
  controller.abort();
  await expect(stopped).rejects.toMatchObject({ name: "AbortError" });
  expect((await next).together).toBe(1);
});

test("a second worker takes what waits behind a long task", async () => {
  const run = poolOf({ size: 2 });
  run({ spin: true }).catch(() => {});
  expect((await run({}, { bytes: 1 })).together).toBe(1);
});

test.each([true, false])("an idle worker stays if the pool keeps one: %s", async (keepsOne) => {
  const run = poolOf({ idleSeconds: 0.01, keepsOne });
  const { pid } = await run();
  await setTimeout(50);
  expect((await run()).pid === pid).toBe(keepsOne);
});
