import fc from "fast-check";
import iconv from "iconv-lite";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { expectRefusal, read, workbook } from "./support.ts";

const clean = 'id,text\n1,"今天天氣很好, 我們去公園散步"\n2,"股票市場\n大幅上漲"\n';

describe("CSV as people save it", () => {
  test.each(
    Object.entries({
      CRLF: clean.replaceAll("\n", "\r\n"),
      CR: clean.replaceAll("\n", "\r"),
      "a sep= line": `sep=^\n${clean.replace(/(?<=id|\d),/g, "^")}`,
      tabs: clean.replace(/(?<=id|\d),/g, "\t"),
      "a caption": `Comments\nExported by Li\n\n${clean}`,
      "a padded caption": `Comments,\n,\n${clean}`,
      "empty rows": `\n${clean.replace("\n2", "\n,\n \n2")},\n`,
      "trailing delimiters": clean.replace(/("|text)\n/g, "$1,,\n"),
      "a byte-order mark": `\ufeff${clean}`,
      "spaces after commas": clean.replace(/(?<=id|\d),/g, ", "),
      "spaces and quoted headings": clean.replace("id,text", '"id","text"').replace(/(?<=id"|\d),/g, ", "),
      "its header repeated": clean.replace("\n2", "\n\ufeffid,text\n2"),
      "a Markdown fence": `\`\`\`csv\n${clean}\`\`\`\n`,
      "ids as formulas": clean.replace("1,", '="1",').replace("2,", '"=""2""",'),
      "UTF-16BE": iconv.encode(`\ufeff${clean}`, "utf16be"),
      GBK: iconv.encode(clean, "gbk"),
      Big5: iconv.encode(clean, "big5"),
      "UTF-16LE": iconv.encode(`\ufeff${clean}`, "utf16le"),
    }),
  )("with %s", async (_, content) => {
    const { documents } = await read("a.csv", clean);
    expect((await read("a.csv", content)).documents).toEqual(documents);
    expect((await read("piped", content)).documents).toEqual(documents);
  });

  test("names empty and repeated headings, and fills short rows", async () => {
    const { documents } = await read("a.csv", ",text,x,x\n0,a,b,c\n1,d\n");
    expect(documents.map(({ fields }) => fields)).toEqual([
      { column_1: "0", text: "a", x: "b", x_2: "c" },
      { column_1: "1", text: "d", x: "", x_2: "" },
    ]);
  });

  test("does not split a one-column table at its commas", async () => {
    expect((await read("a.csv", 'review\nGood, cheap\n"Bad, slow"\nOK; fine, too')).texts).toEqual([
      "Good, cheap",
      "Bad, slow",
      "OK; fine, too",
    ]);
  });

  test("is a table under the name that Excel gives it, which prose is not", async () => {
    const unicodeText = iconv.encode(`\ufeff${clean.replace(/(?<=id|\d),/g, "\t")}`, "utf16le");
    expect((await read("a.txt", unicodeText)).documents).toEqual((await read("a.csv", clean)).documents);
    for (const prose of ["Review, then sign\nand date, please", "Abstract\tWe study rain.\nKeywords\train"]) {
      expect((await read("a.txt", prose)).texts).toEqual([prose]);
    }
  });

  test("without a header loses no row", async () => {
    const list = "Good, cheap\nToo slow";
    await expectRefusal(read("a.csv", "Very good\nToo slow"), /"Very good", may be a document.*--no-header/);
    expect((await read("a.csv", list, { header: false })).texts).toEqual(list.split("\n"));
    const options = { header: false, textField: "column_2" };
    expect((await read("a.txt", "1\t春雨\n2\train", options)).texts).toEqual(["春雨", "rain"]);
  });

  test("takes a delimiter of several characters", async () => {
    const { texts } = await read("a.csv", "label|,|ques\na,b|,|c|d\n", {
      delimiter: "|,|",
      textField: "ques",
    });
    expect(texts).toEqual(["c|d"]);
    expect((await read("a.csv", "label|,|text\na,b|,|c|d\n")).texts).toEqual(["c|d"]);
  });

  test.each([
    [['"Hi" she said', "next", "last"]],
    [['"never closed', "next", "last"]],
    [['"opens', "next", 'a 5" disk']],
    [['"opens', "next", 'closes"']],
    [['"one', '"two', '"three']],
  ])("keeps stray quotes in TSV: %j", async (texts) => {
    const result = await read("a.tsv", `id\ttext\n${texts.map((text, i) => `${i}\t${text}\n`).join("")}`);
    expect(result.texts).toEqual(texts);
    expect(result.notes).toEqual([expect.stringMatching(/stray quotes.*line 2/)]);
  });

  test("trusts the quotes of a TSV file that has used them properly", async () => {
    expect((await read("a.tsv", 'id\ttext\n1\t"a\nb"\n2\t"c\nd\te"')).texts).toEqual(["a\nb", "c\nd\te"]);
  });

  test.each([
    ['id,text\n1,"a\nb"\n2,Good, cheap\n', /Line 4 of .* has 3 cells, but its header has 2/],
    ['id,text\n1,"never closed\n2,b\n', /quote that opens on line 2/],
    ['id,text\n1,"never closed\n2,"b"\n', /quote that opens on line 2/],
    ["id,text\n", /no documents/],
  ])("refuses %j", (content, message) => expectRefusal(read("a.csv", content), message));

  test("reads back any correctly quoted cells", async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'a文 ,;|\t\n"') });
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(cell, cell), { minLength: 1 }), async (cells) => {
        const table = [...cells, ["a word", ""]].map(([text, more], id) => ({ id: String(id), text, more }));
        const { documents } = await read("a.csv", Papa.unparse(table));
        expect(documents.map(({ fields }) => fields)).toEqual(table);
      }),
      { seed: 1 },
    );
  });

  test.each(["utf8", "gbk"])("reads rows that straddle chunks, in %s", async (encoding) => {
    const texts = Array.from({ length: 40_000 }, (_, i) => `第${i}条新闻\n今天天气很好我们去公园散步`);
    const content = iconv.encode(Papa.unparse(texts.map((内容, id) => ({ id, 内容 }))), encoding);
    expect((await read("piped", content)).texts).toEqual(texts);
  });
});

describe("workbooks", () => {
  const book = () =>
    workbook({
      Cover: [["Description"], ["Made in March"]],
      Empty: [],
      March: [["March reviews"], [], [null, "id", "text"], [null, 1, "a"], [], [null, 2, "b"]],
      April: [["text"], ["c"]],
    });

  test("reads the first sheet of documents and names the others", async () => {
    const { documents, notes } = await read("a.xlsx", await book());
    expect(documents.map(({ fields }) => fields)).toEqual([
      { id: 1, text: "a" },
      { id: 2, text: "b" },
    ]);
    expect(notes[0]).toMatch(/Read sheet "March" .* not "Cover", "April"/);
  });

  test("passes over a short sheet that explains a long one, but not over one that we labelled", async () => {
    const rows = (count) => Array.from({ length: count }, (_, i) => [i, `The room on floor ${i} was clean`]);
    const data = [["Q1", "Q2"], ...rows(40)];
    const textsOf = async (header) =>
      (await read("a.xlsx", await workbook({ A: [header, ...rows(2)], data }))).texts;
    expect(await textsOf(["Field", "Description"])).toHaveLength(40);
    expect(await textsOf(["topic_label", "Description"])).toHaveLength(2);
  });

  test("takes a sheet by name or number", async () => {
    expect((await read("a.xlsx", await book(), { sheet: "april" })).texts).toEqual(["c"]);
    expect((await read("a.xlsx", await book(), { sheet: "4" })).texts).toEqual(["c"]);
    await expectRefusal(read("a.xlsx", await book(), { sheet: "May" }), /no sheet "May".*"March", "April"/);
  });

  test("keeps the zeros that a cell's format shows", async () => {
    const row = (value: number) => [{ value, format: "000" }, "a", { value, format: "0.00" }];
    const file = await workbook({ A: [["id", "text", "n"], row(7), row(1234)] });
    expect((await read("a.xlsx", file)).documents.map(({ fields }) => fields)).toEqual([
      { id: "007", text: "a", n: 7 },
      { id: "1234", text: "a", n: 1234 },
    ]);
  });

  test("is known by its content, whatever its name", async () => {
    expect((await read("a.csv", await book())).texts).toEqual(["a", "b"]);
    await expectRefusal(
      read("a.xls", Buffer.from("d0cf11e0a1b11ae1".padEnd(1024, "0"), "hex")),
      /old \.xls.*Save it as \.xlsx/,
    );
  });

  test("refuses one that would inflate past the limit", async () => {
    const file = await book();
    file.writeUInt32LE(2e9, file.indexOf("PK\x01\x02") + 24);
    await expectRefusal(read("a.xlsx", file), /more than 500,000,000 bytes/);
  });
});
