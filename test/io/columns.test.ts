import { expect, test } from "vitest";
import { readColumns } from "../../src/io/tables/columns.ts";
import { fileOf } from "./support.ts";

const USUAL = { a: ["text_a", "句子1"], b: ["text_b", "句子2"], label: ["label"] };
const read = (name, content) => readColumns([fileOf(name, content)], USUAL);

test.each([
  ["a.csv", "Pairs, March\n\nText A;Text B;n\nrain, at last;snow;1\n"],
  ["a.txt", "Text A\tText B\tn\nrain, at last\tsnow\t1\n"],
  ["piped", 'Text A,Text B,n\n"rain, at last",snow,1\n'],
  ["a.jsonl", '{"Text A": "rain, at last", "Text B": "snow", "n": "1"}'],
])("finds the columns of %s by the caller's names", async (name, content) => {
  const table = await read(name, content);
  expect(table.columns).toEqual({ a: "Text A", b: "Text B" });
  expect(table.records).toEqual([{ "Text A": "rain, at last", "Text B": "snow", n: "1" }]);
  expect(table.documents).toThrow(/no text field/);
});

test.each(["a.tsv", "a.txt", "piped"])("keeps the first row of %s if it is no header", async (name) => {
  const { names, records } = await read(name, "下雨了\t在下雨\t1\n下雪了\t天晴了\t0\n");
  expect(names).toEqual(["column_1", "column_2", "column_3"]);
  expect(records.map((record) => record.column_1)).toEqual(["下雨了", "下雪了"]);
});

test("gives documents when there are no pairs", async () => {
  const table = await read("a.csv", "label,text\nweather,rain\n");
  expect(table.documents()).toMatchObject([{ text: "rain" }]);
  expect((await read("a.txt", "Rain, at last.")).documents()).toMatchObject([{ text: "Rain, at last." }]);
});
