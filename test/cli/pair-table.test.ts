import { join } from "node:path";
import { expect, test } from "vitest";
import writeXlsx from "write-excel-file/node";
import { readPairs } from "../../src/cli/pair-table.ts";
import { workspace } from "../support/cli.ts";

const { folder, write } = workspace();
const documentsOf = (...ids) => ids.map((id) => ({ id, text: `text of ${id}`, fields: { id } }));
const documents = documentsOf("a", "b", "x1", "x2", 0, 1, 7);

async function read(name, content, wanted = {}) {
  const path = join(folder, content === undefined ? name : write(name, content));
  const pairs = await readPairs(path, { documents, needsLabels: true, ...wanted }, {});
  return pairs.map(({ a, b, label }) => `${a.id} ${b.id} ${label}`);
}

test.each([
  ["plain.csv", "a,b,label\nx1,x2,1\nx2,7,0\n"],
  ["excel.csv", "\ufeffID 1;ID 2;Match\r\nx1;x2;TRUE\r\n\r\n x2 ;7.0;FALSE\r\n"],
  ["tabs.tsv", "left\tright\tsame_event\nx1\tx2\tYes\nx2\t7\tno\n"],
  ["paper.txt", "label|doc_id1|doc_id2|note\n1|x1|x2|n\n0|x2|7|m\n"],
  ["chinese.csv", "文章1,文章2,是否匹配\nx1,x2,是\nx2,7,否\n"],
  ["unusual.csv", "old,verdict,new,note\nx1,1.0,x2,sure\nx2,0.0,7,unsure\n"],
  ["caption.csv", "Checked pairs,,\na,b,label\nx1,x2,1\nx2,7,-1\n"],
  ["bare.csv", "x1,x2,yes\nx2,7,no\n"],
  ["bare.txt", "1\tx1\tx2\n0\tx2\t7\n"],
  ["spaces.txt", "x1 x2 1\nx2 7 0\n"],
  ["joined.csv", "a,b,label\nx1,x2,1\na,b,label\nx2,7,0\n"],
  ["pandas.csv", ",a,b,label\n0,x1,x2,True\n1,x2,7,False\n"],
  ["lines.jsonl", '{"source":"x1","target":"x2","label":true}\n{"source":"x2","target":7,"label":false}\n'],
  ["array.json", '[{"a":"x1","b":"x2","y":1},{"a":"x2","b":"7","y":0}]'],
])("%s gives the clean file's pairs", async (name, content) => {
  expect(await read(name, content)).toEqual(["x1 x2 true", "x2 7 false"]);
});

test("a workbook does too", async () => {
  await writeXlsx([
    ["a", "b", "label"],
    ["x1", "x2", true],
    ["x2", 7, false],
  ]).toFile(join(folder, "pairs.xlsx"));
  expect(await read("pairs.xlsx")).toEqual(["x1 x2 true", "x2 7 false"]);
});

test("no row is lost for looking like a header", async () => {
  const unlabelled = { needsLabels: false };
  expect(await read("ids.csv", "x1,x2\nx2,a\n", unlabelled)).toEqual(["x1 x2 false", "x2 a false"]);
  expect(await read("same.csv", "a,b\na,b\n", unlabelled)).toEqual(["a b false"]);
  expect(await read("labelled.csv", "a,b,1\nb,a,0\n")).toEqual(["a b true", "b a false"]);
});

test("columns can be named, files go by their names, and cells can be the texts", async () => {
  expect(await read("named.csv", "p,q,r,s\nx1,a,x2,1\n", { pairFields: "r, p, s" })).toEqual(["x2 x1 true"]);
  const files = ["news/one.txt", "news/two.md"].map((id) => ({ id, text: id, fields: {} }));
  expect(await read("files.csv", "a,b,label\none,two.md,1\n", { documents: files })).toEqual([
    "news/one.txt news/two.md true",
  ]);
  expect(
    await read("texts.tsv", "It rains in Oslo\t奥斯陆今天下起了大雨\t1\n", { documents: undefined }),
  ).toEqual(["It rains in Oslo 奥斯陆今天下起了大雨 true"]);
});

test.each([
  ["a,b,label\nx1,x9,1\n", {}, /Pair 1 of .* names "x9", which is no document's id/],
  ["x8,x9,1\nx1,x2,0\n", {}, /Pair 1 of .* names "x8"/],
  ["x8,x9\nx1,x2\n", { needsLabels: false }, /names "x8"/],
  ["a,b,label\nx1,x2,1\nx1,,0\n", {}, /Pair 2 of .* has nothing under "b"/],
  ["a,b,label\nx1,x2,maybe\n", {}, /has the label "maybe"/],
  ["a,b\nx1,x2\n", {}, /no column of labels/],
  ["p,q,r,s\nx1,a,x2,1\n", {}, /no two columns of articles.*"p", "q", "r", "s"/],
  ["a,b,label\n", {}, /holds no pairs/],
  ["a,b,label\nx1,x2,1\n", { documents: undefined }, /"docs" is needed/],
  [
    "a,b,label\nx1,a,1\n",
    { documents: [...documents, { id: "a", text: "other", fields: {} }] },
    /id of 2 different documents/,
  ],
])("%j is refused", async (content, wanted, message) => {
  await expect(read("bad.csv", content, wanted)).rejects.toThrow(message);
});
