import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readDocuments } from "../../src/index.ts";
import { jsonLines, workspace } from "../support/cli.ts";
import { reviews } from "../support/reviews.ts";

const { folder, wenmai, json, write } = workspace();
const input = write("reviews.jsonl", jsonLines(reviews));
const fit = ["topics", input, "--topics", "4", "--measure", "rating"];
const fitted = json([...fit, "--measure", "floor", "--by", "product", "--save", "all", "--keep-documents"]);
const labelOf = (theme) => fitted.topics[fitted.documents[theme].topic].label;

function reportIn(name) {
  const [, packed] = /id="data">([^<]*)/.exec(readFileSync(join(folder, name), "utf8"));
  return JSON.parse(gunzipSync(Buffer.from(packed, "base64")));
}

test("JSON has each measure for each topic, and over all", () => {
  const { rating, floor } = fitted.topics[fitted.documents[0].topic].measures;
  expect([rating.count, rating.sum, floor.mean]).toEqual([119, 179, 7]);
  expect([rating.low < rating.mean, rating.mean < rating.high]).toEqual([true, true]);
  expect([fitted.measures.rating.count, fitted.trends.by, fitted.trends.places]).toEqual([
    475,
    "product",
    undefined,
  ]);
});

test("the table lists what is new, ranks the topics by their pull, and counts blank groups", () => {
  const { stdout } = wenmai(["edit", "all", "--measure", "rating", "--by", "product", "--format", "table"]);
  expect(stdout).toMatch(new RegExp(`New or surging\\n.* 0% +\\d+% +${labelOf(3)} +new since 2024-11\\n\\n`));
  expect(stdout).toMatch(new RegExp(`Pull +Sum +Label\\n +\\d +119 +1.50 ▼ .* 179 +${labelOf(0)}\\n`));
  expect(stdout).toContain("with a blank value: 1 document.");
});

test("many topics are listed under parents", () => {
  const { stdout } = wenmai(["topics", input, "--topics", "40", "--format", "table"]);
  expect(stdout.match(/^\S.* \(\d+ topics?, \d+ documents?\)$/gm)).toHaveLength(8);
});

test("a workbook has the labelled rows, then the topics, groups, trends and settings", async () => {
  const flags = ["--by", "product", "--where", "floor>2", "--report", "a.html", "--report-field", "floor"];
  expect(wenmai([...fit, ...flags, "--out", "a.xlsx"]).status).toBe(0);
  const read = async (sheet, textField) =>
    (await readDocuments(join(folder, "a.xlsx"), { sheet, textField })).map(({ fields }) => fields);
  expect(await read(undefined, "text")).toHaveLength(480);
  const topics = await read("topics", "label");
  expect(topics.map(({ size, share }) => [size, share])).toEqual(Array(4).fill([80, 0.25]));
  expect(Math.min(...topics.map(({ rating_mean }) => rating_mean))).toBeCloseTo(1.5, 1);
  expect((await read("groups", "product")).map(({ documents }) => documents)).toEqual([199, 120]);
  expect(await read("trends", "month")).toHaveLength(12);
  expect(await read("settings", "setting")).toContainEqual({ setting: "where", value: "floor>2" });
  expect(reportIn("a.html").columns.map(({ name }) => name)).toEqual(["product", "rating", "floor"]);
});

test("a saved model gives a report without documents", () => {
  wenmai(["edit", "all", "--save-model", "model"]);
  expect(json(["edit", "model", "--report", "model.html"]).tree.size).toBe(480);
  expect(reportIn("model.html")).toMatchObject({ topics: { length: 4 }, documents: { texts: [] } });
});

test.each([
  [["--measure", "product"], '--measure needs numbers, but the column "product" has "toaster"'],
  [["--report-field", "floor"], "--report-field needs --report"],
  [["--out", "a.csv"], "--measure has no place in csv"],
])("%j is refused", (flags, message) => {
  expect(wenmai([...fit, ...flags])).toMatchObject({ stdout: "", stderr: expect.stringContaining(message) });
});
