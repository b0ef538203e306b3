import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  assignTopics,
  codeQuality,
  correctionsIn,
  editTopics,
  fitTopics,
  loadAnalysis,
  reviewOrder,
  saveAnalysis,
} from "../../src/index.ts";
import { codebookOf } from "../../src/topics/coding/codebook.ts";
import { listedIn } from "../../src/topics/coding/listed-words.ts";
import { assignmentRows } from "../../src/topics/views/assignment-rows.ts";
import { workspace } from "../support/cli.ts";
import { themedTexts, themesOf } from "../support/corpora.ts";
import { purity } from "../support/numbers.ts";

const { folder } = workspace();
const texts = themedTexts(240);
const NAMES = ["rocket", "recipe", "goal", "bank"];
const labelsOf = ({ topics, documents }) => documents.map(({ topic }) => topics[topic]?.label);
const mentionsOf = ({ topics, documents }) =>
  documents.map(({ mentions }) => [...new Set(mentions.map(({ topic }) => topics[topic].label))].sort());
const byTheme = (names) => texts.map((_, i) => names[i % 4]);
const withCodes = (code) => texts.map((text, i) => ({ text, code: code(i) }));

describe("a codebook", () => {
  test("codes by its names alone, and keeps a code that fits nothing", async () => {
    const analysis = await fitTopics(texts, { codebook: [...NAMES, "zebra"], newTopics: false });
    expect(labelsOf(analysis)).toEqual(byTheme(NAMES));
    expect(analysis.topics[4]).toMatchObject({ label: "zebra", size: 0, namedBy: "codebook" });
  });

  test("leaves a code empty that no text is about, and gives the uncoded themes new topics", async () => {
    const { topics } = await fitTopics(texts, { codebook: ["rocket", "recipe", "parking", "insurance"] });
    const sizes = Object.fromEntries(topics.map(({ label, size }) => [label, size]));
    expect(sizes).toMatchObject({ rocket: 60, recipe: 60, parking: 0, insurance: 0 });
  });

  test("learns from descriptions, and what fits no code forms new topics", async () => {
    const codebook = [
      { name: "A", description: "Of the moon and telescopes" },
      { name: "B", words: "flour, dough" },
    ];
    const analysis = await fitTopics(texts, { codebook });
    expect(labelsOf(analysis).filter((_, i) => i % 4 < 2)).toEqual(byTheme("AB").filter(Boolean));
    expect(
      purity(
        analysis.documents.map(({ topic }) => topic),
        themesOf(texts),
      ),
    ).toBe(1);
  });

  test("gives a text with a listed word that code, in the fit and in a saved model", async () => {
    const all = texts.map((text, i) => (i % 30 === 0 ? `${text}. I want a Refund!` : text));
    const analysis = await fitTopics(all, {
      codebook: [...NAMES, { name: "Money back", words: ["refunds"] }],
    });
    expect(labelsOf(analysis).filter((_, i) => i % 30 === 0)).toEqual(Array(8).fill("Money back"));
    await saveAnalysis(analysis, join(folder, "listed"));
    const { model } = await loadAnalysis(join(folder, "listed"));
    const [{ topic }] = await assignTopics(model, [`${texts[1]}, refunded`]);
    expect(model.topics[topic].label).toBe("Money back");
    expect(await assignTopics(model, all)).toEqual(analysis.documents);
  });

  test.each([
    ["care", "They cared. No car, no career", 1],
    ["care", "my car", 0],
    ["top up", "My Top-Up failed", 1],
    ["top up", "on top", 0],
    ["deliver*", "the delivery", 1],
    ["battery", "batteries", 1],
    ["C++", "I like c++.", 1],
    ["clean", "not clean", 1],
    ["送餐", "送餐太慢", 1],
    ["发票", "沒有發票", 1],
    ["wifi", "房间WiFi很差", 1],
  ])("finds %s in %j: %i", (word, text, count) => {
    const model = { codebook: [{ words: [word] }], owners: [0], textOptions: {} };
    expect(listedIn(model, [text]).size).toBe(count);
  });

  test("is read from a table under any usual headings", () => {
    expect(
      codebookOf([{ " Code": "A", Keywords: "x；y", 说明: "z" }, {}, { " Code": "B", Keywords: ["p q"] }]),
    ).toEqual([
      { name: "A", words: ["x", "y"], description: "z" },
      { name: "B", words: ["p q"] },
    ]);
    expect(() => codebookOf([{ a: 1, b: 2 }])).toThrow('column called "name"');
  });

  test.each([
    ["Food", ["Food", "Staff"]],
    ["Code names", ["Staff"]],
    ["Categories", ["Staff"]],
    ["text", ["Staff"]],
  ])("of one column under %s has the codes %j", (heading, names) => {
    expect(codebookOf([{ [heading]: "Staff" }]).map(({ name }) => name)).toEqual(names);
  });

  test.each([
    [{ codebook: ["Food", "food "] }, '"food" twice'],
    [{ codeField: "codes" }, "names no column"],
    [{ codeField: "code" }, '"code" is empty'],
    [{ newTopics: false }, "there must be codes"],
    [{ codebook: NAMES, topics: 3 }, "there are 4 codes"],
    [{ codebook: NAMES, method: "lda" }, "method lda"],
  ])("%j is refused", (options, message) =>
    expect(
      fitTopics(
        withCodes(() => ""),
        options,
      ),
    ).rejects.toThrow(message),
  );
});

describe("coded rows", () => {
  test("teach the rest, and keep their codes even where these are odd", async () => {
    const documents = withCodes((i) => (i === 40 ? "b" : i < 40 ? "ABCD"[i % 4] : ""));
    const analysis = await fitTopics(documents, { codeField: "Code", newTopics: false });
    expect(labelsOf(analysis)).toEqual(byTheme("ABCD").with(40, "B"));
    const { documents: count, codes } = await codeQuality(analysis);
    expect([
      count,
      ...codes.map(({ label, precision, recall }) => [label, precision, recall]).sort(),
    ]).toEqual([41, ["A", 0.9091, 1], ["B", 1, 0.9091], ["C", 1, 1], ["D", 1, 1]]);
  });

  test("with several codes keep them all, by passage", async () => {
    const documents = texts.map((text, i) => ({
      text: i === 0 ? text : `So ${text}. So ${texts[(i + 21) % 240]}.`,
      code: i < 20 ? `${"ABCD"[i % 4]}; ${"ABCD"[(i + 1) % 4]}` : "",
    }));
    const analysis = await fitTopics(documents, {
      codeField: "code",
      codebook: NAMES.map((word, at) => ({ name: "ABCD"[at], description: word })),
    });
    expect(mentionsOf(analysis)).toEqual(texts.map((_, i) => ["ABCD"[i % 4], "ABCD"[(i + 1) % 4]].sort()));
  });
});

describe("corrections", async () => {
  const all = texts.map((text, i) => (i % 16 === 2 ? `${text} ice hockey puck rink` : text));
  const analysis = await fitTopics(all, { codebook: NAMES, newTopics: false });
  const correct = (source, ...corrections) => editTopics(source, { type: "correct", corrections });

  test("teach a new topic, and are never undone by later ones", async () => {
    const first = await correct(
      analysis,
      { documents: [2, 18, 34], label: "hockey" },
      { documents: [0], label: "bank" },
    );
    const second = await correct(
      first,
      { documents: [4, 8], label: "rocket" },
      { documents: [6, 10, 14], label: "goal" },
    );
    expect(labelsOf(second)).toEqual(
      all.map((_, i) => (i % 16 === 2 ? "hockey" : NAMES[i % 4])).with(0, "bank"),
    );
  });

  test("are offered least certain first, and once", async () => {
    const mixed = await fitTopics([...all, "rocket oven", "rocket oven"], {
      codebook: NAMES,
      newTopics: false,
    });
    const offered = await reviewOrder(mixed, { count: 5 });
    const confidences = offered.map(({ confidence }) => confidence);
    expect(confidences).toEqual(confidences.toSorted((a, b) => a - b));
    expect(confidences[0]).toBe(Math.min(...mixed.documents.map(({ confidence }) => confidence)));
    const [item, ...copies] = offered.filter(({ index }) => index >= 240);
    expect([offered.length, copies]).toEqual([5, []]);
    expect([item.topic, item.alternatives[0]].map((id) => mixed.topics[id].label).sort()).toEqual([
      "recipe",
      "rocket",
    ]);
    const corrected = await correct(mixed, { documents: [240], label: "bank" });
    expect(labelsOf(corrected).slice(240)).toEqual(["bank", "bank"]);
    expect((await reviewOrder(corrected)).filter(({ index }) => index >= 240)).toEqual([]);
  });

  const tableOf = ({ topics, documents, inputs }) =>
    Array.from(assignmentRows(topics, documents, inputs), ({ document, cells }, id) => ({
      id,
      text: document,
      ...cells,
    }));
  const keyOf = ({ topics }, wanted) => topics.find(({ label }) => label === wanted).key;

  test("are read from an edited table, however it is sorted and however old", async () => {
    const table = tableOf(analysis);
    table[0].topic_label = "BANK";
    table[1].topic = table[3].topic;
    table[2].topic_label = "hockey";
    table[3].topic_label = "";
    const corrections = await correctionsIn(analysis, table.toReversed());
    expect(corrections.toReversed()).toEqual([
      { documents: [{ index: 0 }], topic: keyOf(analysis, "bank") },
      { documents: [{ index: 1 }], topic: keyOf(analysis, "bank") },
      { documents: [{ index: 2 }], label: "hockey" },
      { documents: [{ index: 3 }], topic: -1 },
    ]);
    expect(await correctionsIn(await correct(analysis, ...corrections), table)).toEqual([]);
    table[0].topic = table[6].topic;
    await expect(correctionsIn(analysis, table)).rejects.toThrow("disagree");
    await expect(correctionsIn(analysis, [{ id: "x", text: "new", topic: 0 }])).rejects.toThrow(
      '"x" is not in',
    );
  });

  test("are read from the 0/1 columns of passages", async () => {
    const answers = texts.map((text, i) => `So ${text}. So ${texts[(i + 21) % 240]}.`);
    const coded = await fitTopics(answers, { codebook: NAMES, newTopics: false, unit: "passage" });
    const table = tableOf(coded);
    const column = (label) => Object.keys(table[0]).find((name) => name.endsWith(label));
    Object.assign(table[0], { [column("recipe")]: 0, [column("bank")]: 1 });
    table[1][column("goal")] = "";
    const corrected = await correct(coded, ...(await correctionsIn(coded, table)));
    expect(mentionsOf(corrected).slice(0, 3)).toEqual([["bank", "rocket"], ["recipe"], ["bank", "goal"]]);
  });
});
