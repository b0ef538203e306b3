import { readRecords } from "./support.js";

/** Each set of pairs, with its documents and the built-in model that serves it. */
export const SETS = [
  { name: "en/ecb", docs: "en/ecb-docs", level: "event" },
  { name: "en/roundups", docs: "en/roundups-docs", level: "event" },
  { name: "zh/stories", docs: "zh/events-docs", level: "story" },
  { name: "zh/events", docs: "zh/events-docs", level: "event" },
];

/** Bodies only: ids, dates and Chinese titles give the labels away. */
export function readSplit(pathOf, { name, docs }, split) {
  const texts = new Map(readRecords(pathOf(docs)).map(({ id, text }) => [id, text]));
  return readRecords(pathOf(`${name}-pairs-${split}`)).map(({ a, b, label }) => ({
    a: texts.get(a),
    b: texts.get(b),
    label,
  }));
}

export const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;

/** The chance that a matching pair outscores one that does not match. */
export function areaUnderCurve(results) {
  const [others, matching] = [0, 1].map((wanted) => results.filter(({ label }) => label === wanted));
  return mean(matching.map((a) => mean(others.map((b) => (1 + Math.sign(a.score - b.score)) / 2))));
}
