import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
// Helpers run the built code.
import { Lane } from "../../dist/server/helpers/lane.js";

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
    return { pid: process.pid, together, offline: process.env.HF_HUB_OFFLINE };
  }`;
const errand = { module: `data:text/javascript,${encodeURIComponent(source)}`, run: function act() {} };

function laneOf(options) {
  const lane = new Lane(options);
  onTestFinished(() => lane.close());
  return (task = {}, handling = {}) => lane.run(errand, task, handling);
}

test("small tasks that wait go to the helper together, and none may download", async () => {
  const run = laneOf();
  const results = await Promise.all([1, 1, 1, 1, 1e6].map((bytes) => run({}, { bytes })));
  expect(results.map(({ together }) => together)).toEqual([1, 3, 3, 3, 1]);
  expect(results[0].offline).toBe("1");
});

test("a helper that dies or is stopped takes only its own task with it", async () => {
  const run = laneOf();
  const controller = new AbortController();
  const [crashed, stopped, next] = [
    run({ crash: true }),
    run({ spin: true }, { signal: controller.signal }),
    run(),
  ];
  await expect(crashed).rejects.toMatchObject({ status: 503 });
  controller.abort();
  await expect(stopped).rejects.toMatchObject({ name: "AbortError" });
  expect((await next).together).toBe(1);
});

test("a second helper takes what waits behind a long task", async () => {
  const run = laneOf({ size: 2 });
  run({ spin: true }).catch(() => {});
  expect((await run({}, { bytes: 1 })).together).toBe(1);
});

test.each([true, false])("an idle helper stays if the lane keeps one: %s", async (keepsOne) => {
  const run = laneOf({ idleSeconds: 0.01, keepsOne });
  const { pid } = await run();
  await setTimeout(50);
  expect((await run()).pid === pid).toBe(keepsOne);
});
