import { deflateSync, gzipSync } from "node:zlib";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/io/limits.ts";
import { readWordList } from "../../src/io/word-list.ts";
import { expectRefusal, fileOf, read, workbook } from "./support.ts";

/** A small gzip file of some text and then millions of a short unit. */
const bomb = (start, unit, millions) =>
  Buffer.concat([gzipSync(start), ...Array(millions).fill(gzipSync(unit.repeat(1e6)))]);

async function withSheet(change) {
  const parts = unzipSync(await workbook({ A: [["text"], ["a"]] }));
  const path = "xl/worksheets/sheet1.xml";
  return Buffer.from(zipSync({ ...parts, [path]: strToU8(change(Buffer.from(parts[path]).toString())) }));
}

const withRow = (row) => withSheet((xml) => xml.replace("</sheetData>", `${row}</sheetData>`));

test.each([
  ["a.jsonl.gz", () => bomb("", "[", 10), /more than 100 levels/],
  ["a.json.gz", () => bomb("", "[],", 16), /more than 30,000,000 values/],
  ["a.csv", () => `id,text\n1,"${'a","b\n'.repeat(20_000)}"`, /Line 2 .* more than 16,384 columns/],
  ["a.html.gz", () => bomb("", "<p>", 2), /more than 1,000,000 tags/],
  ["a.html", () => "<div>".repeat(LIMITS.htmlDepth + 1), /levels of nesting/],
  ["a.md.gz", () => bomb("", "*a* ", 1), /more than 1,000,000 lines and marks/],
  ["a.docx", () => zipSync({ "word/document.xml": strToU8("<p/>".repeat(2e6)) }), /1,000,000 tags/],
  ["a.xlsx", () => withRow('<row r="9999"><c r="XFD9999"><v>1</v></c></row>'), /30,000,000 cells.*stray/],
  ["a.xlsx", () => withRow('<row r="1e10"></row>'), /more than 1,048,576 rows/],
])("%s is refused: %#", async (name, make, message) => expectRefusal(read(name, await make()), message));

test("a far cell that is only formatted, and unclosed paragraphs, are within the limits", async () => {
  expect((await read("a.xlsx", await withRow('<row r="9999"><c r="XFD9999"/></row>'))).texts).toEqual(["a"]);
  const page = "<p>a<br>".repeat(2 * LIMITS.htmlDepth);
  expect((await read("a.html", page, { lines: true })).texts).toHaveLength(2 * LIMITS.htmlDepth);
});

test("an archive that understates its size is not inflated", async () => {
  const file = await withSheet((xml) => xml + " ".repeat(1e6));
  file.writeUInt32LE(10, file.lastIndexOf("xl/worksheets/sheet1.xml") - 22);
  await expectRefusal(read("a.xlsx", file), /too many bytes/);
});

test("the streams of a PDF count as they inflate", () => {
  const stream = `1 0 obj <</Filter/FlateDecode>> stream\n${deflateSync(Buffer.alloc(1e7)).toString("latin1")}\nendstream\n`;
  return expectRefusal(
    read("a.pdf", Buffer.from(stream.repeat(51), "latin1")),
    /more than 500,000,000 bytes/,
  );
});

test("a word list has an end", () =>
  expectRefusal(readWordList(fileOf("a.gz", bomb("", "a\n", 6))), /more than 5,000,000 entries/));
