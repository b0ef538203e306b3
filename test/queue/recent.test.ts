import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Recent } from "../../src/queue/recent.ts";

test("the oldest values are discarded, but none that is in use", async () => {
  const discarded = [];
  const recent = new Recent((value) => discarded.push(value));
  const use = (key) => recent.use(key, async () => key, setImmediate);
  await Promise.all([..."abcde"].map(use));
  expect(discarded).toEqual([]);
  await use("a");
  expect(discarded).toEqual(["b", "c"]);
});

test("a value that failed is made again", async () => {
  const recent = new Recent();
  await expect(recent.use("a", () => Promise.reject(new Error("gone")), String)).rejects.toThrow("gone");
  expect(await recent.use("a", async () => 1, String)).toBe("1");
});
