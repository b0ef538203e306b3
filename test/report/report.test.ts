import { expect, test } from "vitest";
import { fitTopics, reduceTopics, topicReport, topicsOverTime } from "../../src/index.ts";
import { affordableLength, excerpt } from "../../src/report/excerpts.ts";
import { contours } from "../../src/report/page/map/contour.ts";
import { themedTexts } from "../support/corpora.ts";

const documents = themedTexts(80).map((text, i) => ({ text, date: 2000 + (i % 7) }));
const result = await fitTopics(documents, { topics: 4 });

test("the same result gives the same file", async () => {
  expect(await topicReport(result)).toBe(await topicReport(result, { threads: 1 }));
});

test("bad options and another result's trends are refused", async () => {
  await expect(topicReport(result, { language: "fr" })).rejects.toThrow(/"language" cannot be fr/);
  await expect(topicReport(result, { longestText: 0 })).rejects.toThrow(/"longestText" cannot be 0/);
  await expect(topicReport(result, { trends: {} })).rejects.toThrow(/topicsOverTime/);
  const trends = await topicsOverTime(result);
  await expect(topicReport(await reduceTopics(result, 2), { trends })).rejects.toThrow(/same result/);
});

test("only the longest texts pay for the budget, and no character is split", () => {
  const texts = [10, 200, 5000, 9000].map((length) => "x".repeat(length));
  expect(affordableLength(texts, 14_210)).toBe(Infinity);
  expect(affordableLength(texts, 2210)).toBe(1000);
  expect(affordableLength(texts, 50)).toBe(100);
  expect([1, 2, 3].map((length) => excerpt("a😀b", length))).toEqual(["a", "a", "a😀"]);
});

test("a ring has two contours, each where the field crosses zero", () => {
  const radius = (x, y) => Math.hypot(x - 15, y - 15);
  const field = new Float32Array(900).map((_, at) => 3 - Math.abs(radius(at % 30, Math.floor(at / 30)) - 8));
  const radii = contours(field, 30).map((curve) => [
    ...new Set(curve.map(([x, y]) => radius(x, y).toFixed(1))),
  ]);
  expect(radii).toEqual([["11.0"], ["5.0"]]);
});
