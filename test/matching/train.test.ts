import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { onThreads } from "../../src/compute/stream.ts";
import {
  findEvents,
  fitLsa,
  loadEncoder,
  loadMatcher,
  match,
  matchPairs,
  saveEncoder,
  saveMatcher,
  trainMatcher,
} from "../../src/index.ts";
import { collect } from "../../src/text/corpus/batches.ts";
import { workspace } from "../support/cli.ts";
import { THEMES, themeVectorFile } from "../support/corpora.ts";
import { firePairs, fireReports } from "../support/news.ts";
import { fixture } from "../support/numbers.ts";

const PINNED = join(import.meta.dirname, "..", "fixtures", "format-1", "matcher");
const { folder, write } = workspace();
const reports = fireReports(12, 8);
const pairs = firePairs(reports, 12);
const unseen = firePairs(fireReports(30, 2), 30).slice(30);
const scoresOf = async (model, some = unseen) =>
  (await collect(matchPairs(some, { model }))).map(({ score }) => score);
const accuracyOf = async (model, some = unseen) =>
  (await scoresOf(model, some)).filter((score, at) => +(score >= 0.5) === some[at].label).length /
  some.length;

test.each([
  {},
  { communities: true },
  { oneConcept: true },
  { gcn: false },
  { graph: false },
  { whole: false, facts: false },
  { whole: false, terms: false },
  { wordVectors: "built-in" },
  { wordVectors: "lsa", encoder: "lsa" },
])("a matcher of %o learns, and is the same once saved", async (design) => {
  const matcher = await trainMatcher(pairs, { ...design, epochs: 4 });
  expect(await accuracyOf(matcher)).toBeGreaterThan(0.9);
  await saveMatcher(matcher, join(folder, "matcher"));
  expect(await scoresOf(await loadMatcher(join(folder, "matcher")))).toEqual(await scoresOf(matcher));
});

test("a matcher of format 1 still scores about as it did when it was saved", async () => {
  const saved = fixture("format-1/expected-matcher");
  expect(await scoresOf(PINNED, saved)).toEqual(saved.map(({ score }) => expect.closeTo(score, 1)));
});

test("a matcher with an encoder refuses a queue for its pairs", async () => {
  const queue = Object.assign(() => expect.unreachable(), { isRemote: true });
  const refusal = /"queue" cannot take a matcher with an encoder/;
  await expect(collect(matchPairs(unseen, { model: PINNED }, queue))).rejects.toThrow(refusal);
});

test("a queue reads the articles of events, whatever the matcher", async () => {
  const queue = Object.assign(vi.fn(onThreads), { isRemote: true });
  const options = { model: PINNED };
  expect(await findEvents(reports, options, queue)).toEqual(await findEvents(reports, options));
  expect(queue).toHaveBeenCalledOnce();
});

test("it learns the user's labels, even the opposite ones", async () => {
  const flipped = pairs.map((pair) => ({ ...pair, label: !pair.label }));
  expect(await accuracyOf(await trainMatcher(flipped, { epochs: 3 }))).toBeLessThan(0.1);
});

test("scores are calibrated: labels that are wrong a quarter of the time give scores near three quarters", async () => {
  const noisy = firePairs(fireReports(20, 20), 20).map((pair, at) => ({
    ...pair,
    label: (at >> 1) % 4 ? pair.label : 1 - pair.label,
  }));
  const scores = await scoresOf(await trainMatcher(noisy, { epochs: 3 }));
  const confidence =
    scores.reduce((total, score, at) => total + (unseen[at].label ? score : 1 - score), 0) / scores.length;
  expect(confidence).toBeGreaterThan(0.65);
  expect(confidence).toBeLessThan(0.85);
});

test("the Siamese encoder matches texts that have no word in common", async () => {
  const words = THEMES.english.map((theme) => theme.filter((word) => /^[a-z]+$/.test(word)).slice(2));
  const text = (theme, at) => `${words[theme % 4][at % 7]} ${words[theme % 4][(at + 1) % 7]}`;
  const themed = Array.from({ length: 168 }, (_, at) => ({
    a: text(at >> 1, at),
    b: text((at >> 1) + (at % 2 ? 0 : 1 + (at % 3)), at + 3),
    label: at % 2,
  }));
  const wordVectors = await loadEncoder(join(folder, write("vectors.txt", themeVectorFile())));
  await saveMatcher(
    await trainMatcher(themed, { wordVectors, terms: false, facts: false, whole: false, epochs: 5 }),
    join(folder, "siamese"),
  );
  expect(await accuracyOf(join(folder, "siamese"), themed)).toBeGreaterThan(0.95);
});

test("a seed gives the same weights, and another seed others", async () => {
  const [a, b, c] = await Promise.all([0, 0, 1].map((seed) => trainMatcher(pairs, { seed, epochs: 1 })));
  expect(a.weights).toEqual(b.weights);
  expect(a.weights).not.toEqual(c.weights);
});

test.each([
  [pairs.slice(0, 8), {}, /at least 10 of each label, and has 4 pairs that match/],
  [[...pairs, { ...pairs[0], label: 3 }], {}, /has the label 3/],
  [pairs, { graph: false, whole: false }, /Every part/],
  [pairs, { graph: false, communities: true }, /"communities" needs the graph/],
  [pairs, { encoder: "tfidf" }, /has TF-IDF already/],
  [pairs, { dev: [pairs[0]] }, /Calibrating needs/],
])("bad training input %# is refused", async (some, options, message) => {
  await expect(trainMatcher(some, options)).rejects.toThrow(message);
});

test("another kind of model is no matcher, and a matcher takes no level", async () => {
  await saveEncoder((await fitLsa(reports.map(({ text }) => text))).encoder, join(folder, "lsa"));
  await expect(loadMatcher(join(folder, "lsa"))).rejects.toThrow(/holds no matcher/);
  await expect(match("a b", "a c", { model: "models/event", level: "story" })).rejects.toThrow(
    /"level" cannot go with/,
  );
});
