import { expect, test } from "vitest";
import { keywords, summarize, summarizeTogether } from "../../src/index.ts";
import { CHINESE_ARTICLE, ENGLISH_ARTICLE } from "../support/articles.ts";
import { jsonLines, workspace } from "../support/cli.ts";
import { themedTexts, themeVectorFile } from "../support/corpora.ts";

const { wenmai, json, write } = workspace();
const records = [
  { id: "en", text: ENGLISH_ARTICLE },
  { id: "blank", text: "" },
  { id: "zh", title: "深度学习", text: CHINESE_ARTICLE },
];
const input = write("articles.jsonl", jsonLines(records));

test("keywords gives the library's result for every record", () => {
  const flags = ["--method", "textrank", "--window", "3", "--weighted", "--top", "4"];
  const options = { method: "textrank", window: 3, weighted: true, top: 4 };
  expect(json(["keywords", input, ...flags]).documents).toMatchObject(
    records.map((record) => ({ id: record.id, keywords: keywords(record, options) })),
  );
});

test("summarize gives the library's result for every record", async () => {
  const { documents } = json(["summarize", input, "--sentences", "2", "--query", "electricity"]);
  for (const [index, record] of records.entries()) {
    expect(documents[index].sentences).toEqual(
      await summarize(record, { sentences: 2, query: "electricity" }),
    );
  }
});

test("--together gives one summary, and each record its share", async () => {
  const { summary, documents } = json(["summarize", input, "--together"]);
  expect(summary).toEqual(await summarizeTogether(records));
  expect(documents.map(({ id }) => id)).toEqual(["en", "blank", "zh"]);
  expect(documents.flatMap(({ sentences }) => sentences.map(({ text }) => text))).toEqual(
    summary.map(({ text }) => text),
  );
});

test("a piped text is one document, and its escapes do not reach the reader", () => {
  for (const command of ["keywords", "summarize"]) {
    const { stdout } = wenmai([command, "-", "--format", "table"], `\u001b[31m ${ENGLISH_ARTICLE}`);
    expect(stdout).toMatch(/natural language processing/i);
    expect(stdout).not.toContain("\u001b");
  }
});

test("CSV has plain cells", () => {
  expect(wenmai(["keywords", input, "--format", "csv", "--top", "2"]).stdout).toMatch(
    /keywords.*,[^,;]+; [^,;]+/s,
  );
});

test("a file of word vectors serves as the encoder", () => {
  const encoder = ["--encoder", write("themes.vec", themeVectorFile())];
  const lines = write("mixed.txt", [...themedTexts(20), ...themedTexts(20, "chinese")].join("\n"));
  const { documents } = json(["topics", lines, "--topics", "4", ...encoder]);
  expect(documents.slice(20).map(({ topic }) => topic)).toEqual(
    documents.slice(0, 20).map(({ topic }) => topic),
  );
  const [{ sentences }] = json(
    ["summarize", "-", "--query", "火箭", "--sentences", "1", ...encoder],
    "Bake the dough. Watch the moon.",
  ).documents;
  expect(sentences[0].text).toBe("Watch the moon.");
});

test.each([
  [["keywords", input, "--window", "3"], "--window needs"],
  [["keywords", "missing.txt"], "missing.txt"],
  [["summarize", input, "--ratio", "20"], "--ratio cannot be 20"],
  [["summarize", input, "--encoder", "./missing.vec"], "missing.vec"],
])("%j exits 2 with one message", (args, message) => {
  expect(wenmai(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
