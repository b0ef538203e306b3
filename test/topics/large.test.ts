import { expect, test } from "vitest";
import { onThreads } from "../../src/compute/stream.ts";
import { range } from "../../src/core/arrays.ts";
import { fitTopics } from "../../src/index.ts";
import { reportData } from "../../src/report/report.ts";
import { adjustedMutualInformation } from "../../src/topics/views/evaluation/agreement.ts";
import { themedTexts } from "../support/corpora.ts";

const themed = themedTexts(152_000).map((text) => text.split(" ", 14).join(" "));
// These fit no theme.
const rare = range(40).map((at) => `zq${"x".repeat(1 + (at >> 1))}v`);
const documents = [...themed, ...rare, ""].map((text, at) => ({ id: `d${at}`, text }));
const [notes, batches] = [[], []];

async function* recording(kernel, stream, run) {
  for await (const finished of onThreads(kernel, stream, run)) {
    batches.push({ kernel: kernel.run.name, ids: finished[0].ids() });
    yield finished;
  }
}

recording.isRemote = true;

const result = await fitTopics(documents, { topics: 4, onNote: (note) => notes.push(note) }, recording);

test("topics found in a sample reach every document that fits one, and that is said", () => {
  const topics = result.documents.map(({ topic }) => topic);
  const themes = themed.map((_, at) => at % 4);
  expect(adjustedMutualInformation(topics.slice(0, themed.length), themes)).toBeGreaterThan(0.99);
  // By chance, a few texts have next to nothing but the words that all themes share.
  expect(topics.slice(0, themed.length).filter((topic) => topic < 0).length).toBeLessThan(
    themed.length / 500,
  );
  expect(new Set(topics.slice(themed.length))).toEqual(new Set([-1]));
  expect(notes).toEqual([expect.stringContaining("a sample of 50,000")]);
  expect(result.topics.flatMap(({ words }) => words.map(({ text }) => text))).toContain("referee");
});

test("the assignment's batches know their documents by the caller's ids", () => {
  const ids = batches.filter(({ kernel }) => kernel === "scoreBlock").flatMap((batch) => batch.ids);
  expect([ids[0], ids.at(-1)]).toEqual(["d0", `d${documents.length - 1}`]);
});

test("the report holds a sample, whose rows agree with each other", async () => {
  const { documents: shown, topics } = await reportData(result, {});
  expect([shown.total, shown.ids.length, shown.positions.length]).toEqual([
    documents.length,
    150_000,
    300_000,
  ]);
  const row = Number(shown.ids[140_000].slice(1));
  expect([shown.texts[140_000], shown.topics[140_000]]).toEqual([
    documents[row].text,
    result.documents[row].topic,
  ]);
  for (const { id, typical } of topics)
    expect(typical.map((at) => shown.topics[at])).toEqual(Array(10).fill(id));
});
