import { describe, expect, test } from "vitest";
import { assignTopics, editTopics, fitTopics, updateTopics } from "../../src/index.ts";
import { speaksOfSeveral } from "../../src/topics/passages.ts";
import { excludedBy } from "../../src/topics/where.ts";
import { themedTexts } from "../support/corpora.ts";

const texts = themedTexts(240);

describe("passages", async () => {
  // Answer i speaks of the themes i and i + 1.
  const answers = texts.slice(0, 200).map((text, i) => `So ${text}. So ${texts[(i + 21) % 240]}.`);
  const analysis = await fitTopics(answers, { unit: "passage", topics: 4 });

  test("each get a topic and a span, and sizes count the documents that mention a topic", () => {
    const topicOf = analysis.documents.slice(0, 4).map(({ mentions }) => mentions[0].topic);
    expect(new Set(topicOf).size).toBe(4);
    for (const [i, { mentions, topic }] of analysis.documents.entries()) {
      expect(mentions.map(({ start, end }) => answers[i].slice(start, end)).join(" ")).toBe(answers[i]);
      expect(mentions.map((mention) => mention.topic)).toEqual([topicOf[i % 4], topicOf[(i + 1) % 4]]);
      expect(mentions.map((mention) => mention.topic)).toContain(topic);
    }
    expect(analysis.topics.map(({ size }) => size)).toEqual([100, 100, 100, 100]);
  });

  test("are what the model assigns and is updated by", async () => {
    expect(await assignTopics(analysis.model, answers)).toEqual(analysis.documents);
    const { model, documents } = await updateTopics(analysis, [`${texts[220]}. So ${texts[224]}.`]);
    expect(documents[0].mentions).toHaveLength(2);
    expect(model.topics.map(({ size }) => size).sort()).toEqual([100, 100, 100, 101]);
  });

  test("can be moved one at a time", async () => {
    const [first, second] = analysis.documents[0].mentions;
    const edit = { type: "move", documents: [{ index: 0, start: second.start }], label: "Other" };
    const { documents, topics } = await editTopics(analysis, edit);
    expect(documents[0].mentions.map(({ topic }) => topics[topic].label)).toEqual([
      analysis.topics[first.topic].label,
      "Other",
    ]);
  });

  test("are suggested for answers that make several points, and not for one-line questions or articles", () => {
    const answer = "Staff were kind. The food was cold. I waited four hours.";
    const many = (text) => Array(20).fill(text);
    expect(
      [answer, "服务很好。菜太咸了。送餐太慢。", "Where is my card?", answer.repeat(20)].map((text) =>
        speaksOfSeveral(many(text)),
      ),
    ).toEqual([true, true, false, false]);
  });
});

describe("where", () => {
  const rows = [
    { text: "a", Rating: "1", product: "Dot", date: "2024-01-31" },
    { text: "b", Rating: 10, product: "ＤＯＴ ", date: "2024-02-01" },
    { text: "c", Rating: "2.0", product: "Show", date: "2024-03-15" },
    { text: "d", Rating: "", product: "", date: "" },
  ];
  const kept = (conditions) => {
    const excluded = excludedBy(conditions, rows);
    return rows.flatMap(({ text }, row) => (excluded.includes(row) ? [] : text)).join("");
  };

  test.each([
    [["rating<3"], "ac"],
    [["rating = 2"], "c"],
    [["rating>=2"], "bc"],
    [["product=dot"], "ab"],
    [["product!=dot"], "cd"],
    [["product="], "d"],
    [["product=dot", "product=show"], "abc"],
    [["product＝Dot", "rating＞1"], "b"],
    [["date>2024-01"], "bc"],
    [["date=2024-02"], "b"],
  ])("%j keeps %s", (conditions, expected) => expect(kept(conditions)).toBe(expected));

  test.each([
    [["rating"], "as in rating<3"],
    [["stars=1"], 'there is no "stars"'],
    [["product>3"], "only numbers or dates"],
    [["product=Spot"], 'none has "product=Spot". The column holds "Dot"'],
    [["product=Show", "rating=1"], "none meets all"],
  ])("%j is refused", (where, message) => expect(fitTopics(rows, { where })).rejects.toThrow(message));

  test("the other rows stay, with no topic and no say", async () => {
    const documents = texts.map((text, i) => ({ text, theme: i % 4 }));
    const filtered = await fitTopics(documents, { where: "theme<2" });
    const alone = await fitTopics(documents.filter(({ theme }) => theme < 2));
    expect(filtered.topics.map(({ label, size }) => [label, size])).toEqual(
      alone.topics.map(({ label, size }) => [label, size]),
    );
    expect(filtered.documents[2]).toEqual({ id: 2, topic: -1, confidence: 0, excluded: true });
  });
});
