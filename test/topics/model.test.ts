import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  assignTopics,
  editTopics,
  findTopics,
  fitLsa,
  fitTopics,
  loadAnalysis,
  loadEncoder,
  loadTopics,
  renameTopics,
  saveEncoder,
  saveTopics,
  topicMix,
  updateTopics,
} from "../../src/index.ts";
import { workspace } from "../support/cli.ts";
import { THEMES, themedTexts, themeVectorFile } from "../support/corpora.ts";
import { dense } from "../support/numbers.ts";

const { folder, write } = workspace();
const withoutBanks = (texts) => texts.filter((_, i) => i % 4 < 3);
const training = withoutBanks(themedTexts(240));
const unseen = themedTexts(80, "english", 2);
const topicsOf = (assignments) => assignments.map(({ topic }) => topic);

describe.each([
  ["the built-in encoder", {}],
  ["TF-IDF", { encoder: "tfidf" }],
  [
    "given vectors",
    {
      vectors: dense(
        training.map((_, i) => [0, 1, 2, 3].map((axis) => (axis === i % 3 ? 1 : Math.sin(i * axis + i) / 9))),
      ),
    },
  ],
  ["a loaded encoder", { encoder: join(folder, write("themes.vec", themeVectorFile())) }],
])("a model fitted with %s", async (name, options) => {
  const result = await fitTopics(training, { ...options, topics: 3 });
  const [space, cooking, sport] = topicsOf(result.documents);
  const saved = join(folder, name);
  await saveTopics(result, saved);
  const model = await loadTopics(saved);

  test("gives its own texts their topics back", async () => {
    expect(await assignTopics(model, training)).toEqual(result.documents);
  });

  test("assigns new texts alike before saving and after loading, and unrelated ones to -1", async () => {
    const texts = [
      "Astronauts on the moon",
      "garlic sauce",
      "The referee gave a penalty.",
      "Mortgage bonds pay dividends",
      "",
      "ζζζ",
    ];
    const assignments = await assignTopics(model, texts);
    expect(topicsOf(assignments)).toEqual([space, cooking, sport, -1, -1, -1]);
    expect(await assignTopics(result, texts)).toEqual(assignments);
  });

  test("finds topics by query, and a document's mix", async () => {
    expect((await findTopics(model, "telescope"))[0]).toMatchObject({
      topic: space,
      label: result.topics[space].label,
    });
    const text = [0, 1, 0]
      .map((theme) => `${THEMES.english[theme].join(" ").padEnd(120, " x")}.`)
      .join("\n\n");
    const mix = await topicMix(model, text);
    expect(topicsOf(mix)).toEqual([space, cooking]);
    expect(mix[0].share).toBeCloseTo(2 / 3, 1);
  });

  test("an update keeps the old ids, reports the new subject, and lasts", async () => {
    const update = await updateTopics(model, unseen);
    expect(update.newTopics).toEqual([3]);
    expect(topicsOf(update.documents)).toEqual(unseen.map((_, i) => [space, cooking, sport, 3][i % 4]));
    expect(update.model.topics.map(({ size }) => size)).toEqual([80, 80, 80, 20]);
    await saveTopics(update.model, `${saved} 2`);
    const again = await updateTopics(await loadTopics(`${saved} 2`), unseen);
    expect([again.newTopics, again.model.topics, again.documents]).toEqual([
      [],
      update.model.topics,
      update.documents,
    ]);
    expect(topicsOf(await assignTopics(again.model, ["Mortgage bonds pay dividends"]))).toEqual([3]);
  });
});

test("strangers can be offered again, and copies of one text are no topic", async () => {
  const banks = unseen.filter((_, i) => i % 4 === 3);
  const first = await updateTopics(await fitTopics(training), [
    ...banks.slice(0, 3),
    ...Array(9).fill("buy cheap pills"),
  ]);
  expect(first.newTopics).toEqual([]);
  expect(new Set(topicsOf((await updateTopics(first.model, banks)).documents))).toEqual(new Set([3]));
  expect(first.model.space.features).not.toContain("pill");
});

test("saving never removes a user's file or another kind of model", async () => {
  const [result, saved] = [await fitTopics(training), join(folder, "kept")];
  await saveTopics(result, saved);
  await expect(saveEncoder((await fitLsa(training)).encoder, saved)).rejects.toThrow("another kind");
  await saveTopics(renameTopics(await loadTopics(saved), { 0: "Space" }), saved);
  expect((await loadTopics(saved)).topics[0].label).toBe("Space");
  writeFileSync(join(saved, "notes.md"), "mine");
  await expect(saveTopics(result, saved)).rejects.toThrow("remove notes.md");
});

test("the folder holds no sentence, id or word that only one text has", async () => {
  const documents = training.map((text, i) => ({
    id: `customer-${i}`,
    text: i === 0 ? `${text} zebrafish` : text,
  }));
  const { model } = await updateTopics(await fitTopics(documents), [`${training[1]} narwhal`]);
  await saveTopics(model, join(folder, "private"));
  const all = readdirSync(join(folder, "private"))
    .map((file) => readFileSync(join(folder, "private", file), "latin1"))
    .join();
  expect(all).toContain("telescope");
  for (const secret of ["customer", "zebrafish", "narwhal", training[5].slice(0, 40)])
    expect(all).not.toContain(secret);
});

test("a damaged, newer or wrong kind of folder is refused", async () => {
  const saved = join(folder, "damaged");
  await saveTopics(await fitTopics(training), saved);
  await expect(loadEncoder(saved)).rejects.toThrow("holds topics");
  const manifest = readFileSync(join(saved, "wenmai.json"), "utf8");
  for (const [text, message] of [
    [manifest.replace('"format":2', '"format":3'), "Upgrade wenmai"],
    [manifest.slice(0, 99), "wenmai.json"],
    [manifest.replace('"features":[', '"features":["extra",'), "do not fit"],
  ]) {
    writeFileSync(join(saved, "wenmai.json"), text);
    await expect(loadTopics(saved)).rejects.toThrow(message);
  }
  writeFileSync(join(saved, "wenmai.json"), manifest);
  writeFileSync(
    join(saved, "model.safetensors"),
    readFileSync(join(saved, "model.safetensors")).fill(0, 900),
  );
  await expect(loadTopics(saved)).rejects.toThrow("save the model again");
  await expect(loadTopics(folder)).rejects.toThrow("holds no topics");
});

test("a folder of format 1 still assigns as it did when it was saved", async () => {
  const fixtures = join(import.meta.dirname, "..", "fixtures", "format-1");
  const { texts, assignments } = JSON.parse(readFileSync(join(fixtures, "assigned.json"), "utf8"));
  expect(await assignTopics(await loadTopics(join(fixtures, "topics")), texts)).toEqual(assignments);
});

test("an analysis of format 2 still opens, assigns and undoes as it did when it was saved", async () => {
  const fixtures = join(import.meta.dirname, "..", "fixtures", "format-2");
  const { texts, topics, labels } = JSON.parse(readFileSync(join(fixtures, "expected.json"), "utf8"));
  const analysis = await loadAnalysis(join(fixtures, "analysis"));
  const mentioned = (documents) => documents.map(({ mentions }) => topicsOf(mentions));
  expect(analysis.topics.map(({ label }) => label)).toEqual(labels);
  expect(mentioned(await assignTopics(analysis, analysis.inputs))).toEqual(mentioned(analysis.documents));
  for (const model of [analysis, await loadTopics(join(fixtures, "topics"))])
    expect(mentioned(await assignTopics(model, texts))).toEqual(topics);
  expect((await editTopics(analysis, { type: "undo" })).topics.map(({ label }) => label)).not.toContain(
    "Mine",
  );
});
