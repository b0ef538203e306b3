import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  assignTopics,
  editTopics,
  evaluateTopics,
  fitTopics,
  loadAnalysis,
  loadTopics,
  saveAnalysis,
  saveTopics,
  topicMap,
  topicTree,
} from "../../src/index.ts";
import { workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";

const { folder } = workspace();
const texts = themedTexts(240);
const analysis = await fitTopics(texts, { topics: 4 });
const keys = analysis.topics.map(({ key }) => key);
const keysOf = ({ topics, documents }) => documents.map(({ topic }) => topics[topic]?.key);
const labelOf = ({ topics }, key) => topics.find((topic) => topic.key === key)?.label;
const shown = ({ topics, documents }) => ({ topics, documents });

const EDITS = [
  { type: "rename", labels: [{ topic: keys[0], label: "Mine" }] },
  { type: "merge", groups: [[keys[0], keys[1]]] },
  { type: "split", topic: keys[0], into: 3 },
  { type: "move", documents: [0, 1], label: "Mine" },
  { type: "correct", corrections: [{ documents: [0], topic: keysOf(analysis)[1] }] },
  { type: "count", topics: 3 },
  { type: "count", topics: 6 },
];

describe.each(EDITS)("the edit %j", async (edit) => {
  const edited = await editTopics(analysis, edit);

  test("can be undone and redone", async () => {
    expect(shown(edited)).not.toEqual(shown(analysis));
    const undone = await editTopics(edited, { type: "undo" });
    expect(shown(undone)).toEqual(shown(analysis));
    expect(await assignTopics(undone, texts)).toEqual(analysis.documents);
    expect(shown(await editTopics(undone, { type: "redo" }))).toEqual(shown(edited));
  });

  test("leaves a model that gives the documents the topics that they have", async () => {
    expect(await assignTopics(edited.model, texts)).toEqual(edited.documents);
  });

  test("renames no topic whose documents stay", () => {
    const [before, after] = [keysOf(analysis), keysOf(edited)];
    const untouched = keys
      .slice(1)
      .filter((key) => before.every((was, row) => (was === key) === (after[row] === key)));
    expect(untouched.length).toBeGreaterThan(0);
    for (const key of untouched) expect(labelOf(edited, key)).toBe(labelOf(analysis, key));
  });
});

test.each(["lda", "nmf"])("with %s, a merge renames no other topic", async (method) => {
  const fitted = await fitTopics(texts, { method, topics: 4 });
  const merged = await editTopics(fitted, { type: "merge", groups: [[0, 1]] });
  for (const { key, label } of fitted.topics.slice(2)) expect(labelOf(merged, key)).toBe(label);
});

test("a user's name outlives a change of count, and no key is given twice", async () => {
  const named = await editTopics(analysis, {
    type: "rename",
    labels: keys.map((topic) => ({ topic, label: `My ${topic}` })),
  });
  const more = await editTopics(named, { type: "count", topics: 7 });
  for (const key of keys) expect(labelOf(more, key)).toBe(`My ${key}`);
  const notes = [];
  const fewer = await editTopics(named, { type: "count", topics: 3 }, { onNote: (note) => notes.push(note) });
  expect(fewer.topics.map(({ label }) => label)).toEqual(fewer.topics.map(({ key }) => `My ${key}`));
  expect(notes).toEqual([expect.stringContaining("Undo brings them back")]);
  const again = await editTopics(fewer, { type: "count", topics: 4 });
  expect(keys).not.toContain(again.topics.find(({ key }) => !labelOf(fewer, key)).key);
});

test("an edit that names a merged topic is refused, so trying a merge again does no harm", async () => {
  const merged = await editTopics(analysis, EDITS[1]);
  await expect(editTopics(merged, EDITS[1])).rejects.toMatchObject({ code: "topics.unknownKey" });
});

const saved = join(folder, "analysis");
const renamed = await editTopics(analysis, EDITS[0]);
await saveAnalysis(renamed, saved);

describe.each([
  ["a spread copy", { ...renamed }],
  ["a structured clone", structuredClone(renamed)],
  ["a JSON copy", JSON.parse(JSON.stringify(renamed))],
  ["a copy with sorted topics", { ...renamed, topics: renamed.topics.toReversed() }],
  ["a loaded analysis", await loadAnalysis(saved)],
])("%s", (name, copy) => {
  test("takes edits and gives views as the original does", async () => {
    for (const edit of [EDITS[2], { type: "undo" }])
      expect(shown(await editTopics(copy, edit))).toEqual(shown(await editTopics(renamed, edit)));
    expect(await topicTree(copy)).toEqual(await topicTree(renamed));
    expect(await topicMap(copy)).toEqual(await topicMap(renamed));
    expect(evaluateTopics(copy)).toEqual(evaluateTopics(renamed));
  });

  test("saves a model that loads", async () => {
    await saveTopics(copy, join(folder, name));
    expect(await assignTopics(await loadTopics(join(folder, name)), texts)).toEqual(analysis.documents);
  });
});

test("a model on its own can be merged, renamed and undone, and says what needs the documents", async () => {
  await saveTopics(analysis, join(folder, "model"));
  const model = await loadTopics(join(folder, "model"));
  const merged = await editTopics(model, EDITS[1]);
  const topicsOf = (documents) => documents.map(({ topic }) => topic);
  expect(topicsOf(await assignTopics(merged, texts))).toEqual(
    topicsOf((await editTopics(analysis, EDITS[1])).documents),
  );
  expect((await editTopics(merged, { type: "undo" })).topics).toEqual(model.topics);
  await expect(editTopics(model, EDITS[2])).rejects.toThrow("--keep-documents");
});

test("the scorer alone gives a fit's texts their topics, whatever is added that is no word", async () => {
  const changed = await assignTopics(
    analysis,
    texts.map((text) => `${text} !`),
  );
  expect(changed).toEqual(analysis.documents);
});
