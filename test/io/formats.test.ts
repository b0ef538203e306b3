import { gzipSync } from "node:zlib";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { type Content, expectRefusal, parquet, read, workbook } from "./support.ts";
import "../support/typescript-in-children.ts";

type Table = Record<string, string>[];

const jsonLines = (table: Table) => table.map((row) => `${JSON.stringify(row)}\n`).join("");
const columnsOf = (table: Table) =>
  Object.fromEntries(Object.keys(table[0]).map((key) => [key, table.map((row) => row[key])]));

const formats: { name: string; save: (table: Table) => Content | Promise<Content> }[] = [
  { name: "a.csv", save: (table) => Papa.unparse(table) },
  { name: "semicolons.csv", save: (table) => Papa.unparse(table, { delimiter: ";" }) },
  { name: "a.tsv", save: (table) => Papa.unparse(table, { delimiter: "\t" }) },
  { name: "a.json", save: (table) => JSON.stringify(table, null, 2) },
  { name: "wrapped.json", save: (data) => JSON.stringify({ total: data.length, data }) },
  { name: "lines.json", save: jsonLines },
  { name: "a.jsonl", save: jsonLines },
  { name: "array.jsonl", save: (table) => JSON.stringify(table) },
  { name: "bom.ndjson", save: (table) => `\ufeff${jsonLines(table).replaceAll("\n", "\r\n\r\n")}` },
  {
    name: "a.xlsx",
    save: (table) => workbook({ Data: [Object.keys(table[0]), ...table.map(Object.values)] }),
  },
  { name: "snappy.parquet", save: (table) => parquet(columnsOf(table)) },
  {
    name: "gzip.parquet",
    save: (table) =>
      parquet(columnsOf(table), { codec: "GZIP", compressors: { GZIP: (page) => gzipSync(page) } }),
  },
];

const news: Table = [
  {
    id: "007",
    title: "春雨",
    text: '他说："好雨, 知时节"；\n当春乃发生。🌧',
    date: "2024-03-01",
    source: "新华",
  },
  { id: "008", title: "Blank", text: "", date: "2024", source: "AP" },
  { id: "009", title: "Rain", text: " Spring rain;\tat last ", date: "March 2024", source: "=1+1" },
];
/** Only a sheet has rows. */
const withoutRow = ({ row: _, ...document }) => document;
const documents = news.map(({ source: _, ...document }, i) => ({
  ...document,
  textField: "text",
  fields: news[i],
}));

describe.each(formats)("$name", ({ name, save }) => {
  test("gives every record, with its fields in order", async () => {
    const result = await read(name, await save(news));
    expect(result.documents.map(withoutRow)).toEqual(documents);
    expect(Object.keys(result.documents[0].fields)).toEqual(Object.keys(news[0]));
    expect(result.notes).toEqual([]);
    expect(result.used).toEqual([
      expect.stringMatching(
        /text from "text", the title from "title", the id from "id" and the date from "date"/,
      ),
    ]);
  });

  test("reads the same gzipped, in upper case and with no extension", async () => {
    const content = await save(news);
    expect((await read(`${name}.gz`.toUpperCase(), gzipSync(content))).documents).toMatchObject(documents);
    expect((await read("export", content)).documents).toMatchObject(documents);
  });

  test("finds fields by their Chinese names", async () => {
    const { documents } = await read(
      name,
      await save([{ 編號: "a", 标题: "题", " 內容 ": "文", 发布时间: "昨天" }]),
    );
    expect(documents).toMatchObject([{ id: "a", title: "题", text: "文", date: "昨天" }]);
  });

  test("numbers records that have no id, and prefers the body to the abstract", async () => {
    const table = ["one", "two"].map((body) => ({ Abstract: "short", BODY: body }));
    expect((await read(name, await save(table))).documents).toMatchObject([
      { id: 1, text: "one" },
      { id: 2, text: "two" },
    ]);
  });

  test("obeys the field options", async () => {
    const options = { textField: "Source", idField: "date", dateField: "id", title: false };
    const [first] = (await read(name, await save(news), options)).documents;
    expect(withoutRow(first)).toEqual({
      id: "2024-03-01",
      text: "新华",
      textField: "source",
      date: "007",
      fields: news[0],
    });
  });

  test("uses a title or the only column when there is no text", async () => {
    const [first] = (await read(name, await save([{ label: "x", headline: "Rain" }]))).documents;
    expect(withoutRow(first)).toEqual({
      id: 1,
      text: "Rain",
      textField: "headline",
      fields: { label: "x", headline: "Rain" },
    });
    expect((await read(name, await save([{ q1: "Good" }, { q1: "Bad" }]))).texts).toEqual(["Good", "Bad"]);
  });

  test("lists the columns when it cannot tell which is the text", async () => {
    const content = await save([{ label: "comment", ques: "Why?" }]);
    await expectRefusal(read(name, content), /no text field in .*--text-field one of: "label", "ques"/);
    await expectRefusal(read(name, content, { textField: "nope" }), /no field "nope".*"label", "ques"/);
  });

  test("refuses an empty file, junk and damaged gzip by name", async () => {
    const junk = Buffer.from(Array.from({ length: 999 }, (_, i) => (i * i) % 251));
    const cutShort = gzipSync(await save(news)).subarray(0, -12);
    await expectRefusal(read(name, ""), new RegExp(name));
    await expectRefusal(read(name, junk), new RegExp(name));
    await expectRefusal(read(name, cutShort), /Cannot read .* as gzip data/);
  });
});

describe("typed values", () => {
  test("JSON keeps large integers exact and takes Python's NaN as null", async () => {
    const { documents } = await read(
      "a.jsonl",
      '{"id": 1234567890123456789, "text": 42, "x": [NaN, "NaN", 1e300]}',
    );
    expect(documents).toMatchObject([
      { id: "1234567890123456789", text: "42", fields: { x: [null, "NaN", 1e300] } },
    ]);
  });

  test("a Parquet column of nulls may be an empty LZ4 block", async () => {
    const columnData = [
      { name: "text", data: ["a"] },
      { name: "note", data: [null], type: "STRING", encoding: "RLE_DICTIONARY" },
    ];
    // A block of fewer than 15 bytes, left as they are.
    const LZ4_RAW = (page) => Uint8Array.of(page.length << 4, ...page);
    const file = parquet({}, { columnData, codec: "LZ4_RAW", compressors: { LZ4_RAW } });
    expect((await read("a.parquet", file)).documents[0].fields).toEqual({ text: "a", note: null });
  });

  test("Parquet integers and times become JSON-safe", async () => {
    const date = new Date("2024-03-01T08:00:00Z");
    const file = parquet({ id: [1n, 2n ** 60n], text: ["a", null], date: [date, null] });
    expect((await read("a.parquet", file)).documents).toEqual([
      {
        id: 1,
        text: "a",
        date: "2024-03-01 08:00:00+00:00",
        textField: "text",
        fields: { id: 1, text: "a", date: "2024-03-01 08:00:00+00:00" },
      },
      {
        id: "1152921504606846976",
        text: "",
        textField: "text",
        fields: { id: "1152921504606846976", text: null, date: null },
      },
    ]);
  });

  test("xlsx numbers and dates become text and ISO strings", async () => {
    const file = await workbook({
      A: [
        ["id", "text", "date"],
        [7, 3.5, new Date("2024-03-01")],
      ],
    });
    expect((await read("a.xlsx", file)).documents).toMatchObject([
      { id: 7, text: "3.5", date: "2024-03-01" },
    ]);
  });
});

describe("JSON shapes", () => {
  test.each([
    ['["a", null, "b"]', ["a", "", "b"]],
    ['"a"\n"b"', ["a", "b"]],
    ['{"0": "a", "1": "b"}', ["a", "b"]],
    ['{"meta": {"n": 1}, "data": {"list": [{"content": "a"}]}}', ["a"]],
    ['{"texts": ["a", "b"]}', ["a", "b"]],
    ['{"text": "a", "tags": ["x"], "replies": [{"text": "b"}]}', ["a"]],
    ['{"message": "ok", "tags": ["x"], "data": [{"content": "a"}]}', ["a"]],
    ['[{"id": 1}, {"content": "a"}, {"text": ["b", "c"]}]', ["", "a", "b\nc"]],
  ])("%s", async (json, texts) => {
    expect((await read("a.json", json)).texts).toEqual(texts);
  });

  test.each([
    ["a.jsonl", '{"text": "a"}\n\n{"text": ', /Line 3 of .*a\.jsonl is not valid JSON/],
    ["a.jsonl", '["a"]', /Line 1 of .* is an array/],
    ["a.json", '[\n{"text": "a"}\n{"text": "b"}]', /Line 3 of .* is not valid JSON/],
    ["a.json", '{"train": ["a"], "test": ["b"]}', /several lists: "train", "test"/],
    ["a.json", '[{"text": {"en": "a"}}]', /record 1 .* nested data.*--text-field/],
    ["a.json", `${"[".repeat(50_000)}${"]".repeat(50_000)}`, /more than 100 levels/],
    ["a.json", "[]", /no documents/],
    ["a.json", Buffer.from('\ufeff["a"]', "utf16le"), /--encoding, or save it as UTF-8/],
  ])("refusal %#", (name, content, message) => expectRefusal(read(name, content), message));
});
