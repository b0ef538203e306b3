import { readFileSync } from "node:fs";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { readDocuments } from "../../src/io/documents.ts";
import { readDates } from "../../src/text/dates/column.ts";
import { fileOf, fixture, label, parquet, read, workbook } from "./support.ts";
import "../support/typescript-in-children.ts";

const SAVED = fixture("libreoffice.xlsx");
const fieldsOf = async (path) => (await readDocuments(path)).map(({ fields }) => fields);
const partsOf = (path) =>
  Object.fromEntries(
    Object.entries(unzipSync(readFileSync(path))).map(([name, part]) => [name, strFromU8(part)]),
  );
/** As another library reads it. */
const rowsOf = async (path) => (await readWorkbook(path, { trim: false }))[0].data;

async function withParts(changes, rows = [["text"], ["a"]]) {
  const parts = unzipSync(await workbook({ A: rows }));
  for (const [path, change] of Object.entries(changes))
    parts[path] = strToU8(change(strFromU8(parts[path] ?? new Uint8Array())));
  return Buffer.from(zipSync(parts));
}
const withRows = (xml, after = "") => ({
  "xl/worksheets/sheet1.xml": (sheet) =>
    sheet.replace(/<sheetData>.*<\/sheetData>/s, `<sheetData>${xml}</sheetData>${after}`),
});
const word = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;

describe("a workbook that LibreOffice saved", () => {
  test("gives the typed cells of its visible sheet", async () => {
    const fields = await fieldsOf(SAVED);
    expect(fields[0]).toEqual({
      room: "007",
      floor: "A",
      Remarks: "The room was clean & quiet",
      "Left on": "2024-01-31 23:00:00",
      at: "09:30:00",
      stay: "30:00:00",
      share: 0.15,
      paid: 1234.5,
      twice: 2469,
      rate: "#N/A",
      site: "map",
    });
    expect(fields.map((row) => `${row.floor} ${row["Left on"]}`).slice(1)).toEqual([
      "A 2024-02-01 00:00:00",
      "B 2024-02-01 01:00:00",
    ]);
    expect((await readDocuments(SAVED, { sheet: "Drafts" }))[0].text).toBe("Not for anyone to read");
  });

  test("is previewed as a spreadsheet shows it", async () => {
    const { tables } = await label([SAVED], "csv");
    expect(tables[0].preview[0].slice(3, 8)).toEqual([
      "2024年1月31日 23:00",
      "09:30",
      "30:00",
      "15%",
      "$1,234.50",
    ]);
  });

  test("comes back with every cell and part as it was, and our columns beside them", async () => {
    const { out } = await label([SAVED], "xlsx");
    const [before, after] = [partsOf(SAVED), partsOf(out)];
    const [sheet, table] = ["xl/worksheets/sheet2.xml", "xl/tables/table1.xml"];
    expect(Object.keys(after).filter((name) => after[name] !== before[name])).toEqual([sheet, table]);
    const body = (xml) => xml.slice(xml.indexOf("<sheetData>"));
    expect(body(after[sheet]).replace(/<c r="[LMN]\d".*?<\/c>/g, "")).toBe(body(before[sheet]));
    expect(after[table]).toMatch(/ref="A3:N6".*ref="A3:N6".*count="14".*name="topic_label"/);
    const labels = (await fieldsOf(SAVED)).map((fields, i) => ({
      ...fields,
      id: i + 1,
      topic: i,
      topic_label: `<${i}>`,
    }));
    expect(await fieldsOf(out)).toEqual(labels);
  });

  test("keeps its types and formats when it is combined with another table", async () => {
    const { out } = await label([SAVED, fileOf("a.csv", "text\nRain")], "xlsx");
    expect((await fieldsOf(out)).slice(0, 3)).toMatchObject(await fieldsOf(SAVED));
    const previewOf = async (path) => (await label([path], "csv")).tables[0].preview[0].slice(0, 11);
    expect(await previewOf(out)).toEqual(await previewOf(SAVED));
  });
});

describe("a sheet", () => {
  test.each([
    ['<c t="d" s="1"><v>2024-01-01T03:00:00</v></c>', "2024-01-01 03:00:00"],
    ['<c s="1"><v>45292.416666666</v></c>', "2024-01-01 10:00:00"],
    ['<c s="1"><v>45292.99999999999</v></c>', "2024-01-02"],
    ["<c><v>12345678901234567890</v></c>", "12345678901234567890"],
    ["<c><f>1+1</f><v/></c>", ""],
    [
      '<c t="inlineStr"><is><r><t>春</t></r><r><t>雨_x000A_&#38;</t></r><rPh><t>はる</t></rPh></is></c>',
      "春雨\n&",
    ],
  ])("reads %s", async (cell, value) => {
    const xml = `<row>${word("text")}${word("x")}</row><row>${word("a")}${cell}</row>`;
    const file = await withParts(withRows(xml), [[new Date(0)]]);
    expect((await read("a.xlsx", file)).documents[0].fields).toEqual({ text: "a", x: value });
  });

  test("may count days from 1904, follow a chart, and have a prefix on every tag", async () => {
    const file = await withParts(
      {
        "xl/workbook.xml": (xml) =>
          xml.replace(
            "<sheets>",
            '<workbookPr date1904="1"/><sheets><sheet name="Chart" sheetId="9" r:id="c"/>',
          ),
        "xl/_rels/workbook.xml.rels": (xml) =>
          xml.replace(
            "</Rel",
            '<Relationship Id="c" Type="a/chartsheet" Target="chartsheets/sheet1.xml"/></Rel',
          ),
        "xl/worksheets/sheet1.xml": (xml) =>
          xml.replace(/<(\/?)(?=\w)/g, "<$1x:").replace("xmlns=", "xmlns:x="),
      },
      [
        ["text", "date"],
        ["a", new Date("2020-01-01")],
      ],
    );
    const { out } = await label([fileOf("a.xlsx", file)], "xlsx");
    expect(await fieldsOf(out)).toMatchObject([{ text: "a", date: "2024-01-02", topic: 0 }]);
  });

  test("may have a header of two merged rows, and cells merged beyond its last value", async () => {
    const xml = `<row>${word("编号")}${word("评价")}</row><row><c/>${word("星级")}${word("内容")}</row><row>${word("a")}${word("b")}${word("c")}</row>`;
    const merges = ["A1:A2", "B1:C1", "C3:E3"].map((range) => `<mergeCell ref="${range}"/>`).join("");
    const path = fileOf(
      "a.xlsx",
      await withParts(withRows(xml, `<autoFilter ref="A2:C3"/><mergeCells>${merges}</mergeCells>`)),
    );
    expect(await fieldsOf(path)).toEqual([{ 编号: "a", 星级: "b", 内容: "c" }]);
    const { out } = await label([path], "xlsx");
    expect(await fieldsOf(out)).toMatchObject([{ 内容: "c", topic: 0 }]);
    expect(partsOf(out)["xl/worksheets/sheet1.xml"]).toMatch(/<c r="F3">.*<autoFilter ref="A2:G3"/);
  });

  test("that was labelled before keeps its old labels, and gets further sheets of its own", async () => {
    const sheets = [{ name: "A", columns: ["share"], rows: [[{ value: 0.5, format: "0%" }]] }];
    const { out, notes } = await label(
      [
        fileOf(
          "a.xlsx",
          await workbook({
            A: [
              ["ID", "text", "topic"],
              [1, "a", "old"],
            ],
          }),
        ),
      ],
      "xlsx",
      sheets,
    );
    expect(await readWorkbook(out)).toEqual([
      {
        sheet: "A",
        data: [
          ["ID", "text", "input_topic", "topic", "topic_label"],
          [1, "a", "old", 0, "<0>"],
        ],
      },
      { sheet: "A (2)", data: [["share"], [0.5]] },
    ]);
    expect(notes).toEqual([expect.stringContaining('"topic" column is written as "input_topic"')]);
  });
});

describe("the cells of CSV", () => {
  const header = "text,,2024,2023,x,x";
  const path = () =>
    fileOf(
      "a.csv",
      `${header}\n1.5,007,1.50,-3,2024-01-05,13800000000\n-a,+86,1e5,-5%,2024-02-30,1234567890123456\n`,
    );

  test("come back in order, and only formulas are guarded", async () => {
    const { out, notes } = await label([path()], "csv");
    expect(readFileSync(out, "utf8").split("\r\n")).toEqual([
      `\ufeffid,${header},topic,topic_label`,
      "1,1.5,007,1.50,-3,2024-01-05,13800000000,0,<0>",
      "2,'-a,+86,1e5,-5%,2024-02-30,1234567890123456,1,<1>",
      "",
    ]);
    expect(notes).toEqual([expect.stringMatching(/before 1 cell .*"-a"/)]);
  });

  test("are numbers and dates in xlsx only if that changes nothing", async () => {
    expect(await rowsOf((await label([path()], "xlsx")).out)).toEqual([
      ["text", null, "2024", "2023", "x", "x", "id", "topic", "topic_label"],
      ["1.5", "007", 1.5, -3, new Date("2024-01-05"), 13800000000, 1, 0, "<0>"],
      ["-a", "+86", "1e5", "-5%", "2024-02-30", "1234567890123456", 2, 1, "<1>"],
    ]);
  });

  test("keep their order in JSON Lines, and from it", async () => {
    const { out } = await label([path()], "jsonl");
    expect(readFileSync(out, "utf8")).toMatch(/^{"id":1,"text":"1.5","column_2":"007","2024":"1.50","2023":/);
    expect((await label([out], "csv")).tables[0].columns.slice(0, 5)).toEqual([
      "id",
      "text",
      "column_2",
      "2024",
      "2023",
    ]);
  });
});

describe("Parquet", () => {
  test("gives the values that pandas shows", async () => {
    const { shown } = JSON.parse(readFileSync(fixture("pandas.json"), "utf8"));
    const rows = await fieldsOf(fixture("pandas.parquet"));
    for (const [column, cells] of Object.entries(shown)) {
      const expected = cells.map((cell, i) => (typeof rows[i][column] === "number" ? Number(cell) : cell));
      expect(rows.map((fields) => fields[column])).toEqual(expected);
    }
    expect(rows[2].price).toBe("1234567890123456.78");
  });

  test("has the same dates as its CSV and its xlsx", async () => {
    const days = async (path) =>
      readDates(await readDocuments(path)).map(({ time }) => new Date(time).toJSON().slice(0, 16));
    const expected = ["2024-01-31T23:30", "2024-07-01T00:00", "1969-12-31T12:00"];
    const path = fixture("pandas.parquet");
    expect(await days(path)).toEqual(expected);
    for (const format of ["csv", "xlsx"])
      expect(await days((await label([path], format)).out)).toEqual(expected);
  });

  test("tells text from other bytes", async () => {
    const columnData = [{ name: "text", data: [Buffer.from("春雨"), Buffer.of(255)], type: "BYTE_ARRAY" }];
    expect((await read("a.parquet", parquet({}, { columnData }))).texts).toEqual(["春雨", "/w=="]);
  });
});
