import { constants, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.ts";
import { readWordList } from "../../src/io/word-list.ts";
import { pdf } from "./pdf-file.ts";
import { expectRefusal, fileOf, parquet, read, workbook } from "./support.ts";
import "../support/typescript-in-children.ts";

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

test("a PDF's filters may stack, but not without end", async () => {
  const filters = "/FlateDecode /FlateDecode";
  const withContent = (deflated) => pdf([[]], { stream: { filters, content: deflateSync(deflated) } });
  const small = withContent(deflateSync("BT /L 9 Tf 9 9 Td (Hello) Tj ET"));
  expect((await read("a.pdf", small)).texts).toEqual(["Hello"]);
  const spaces = deflateRawSync(Buffer.alloc(1e7, " "), { finishFlush: constants.Z_FULL_FLUSH });
  const huge = withContent(Buffer.concat([Buffer.from([0x78, 0x9c]), ...Array(400).fill(spaces)]));
  await expectRefusal(read("a.pdf", huge), /a\.pdf takes more than 1 GB of memory/);
});

test("a Parquet page that understates its size is not decoded to its end", () => {
  // A Zstandard frame, each of whose blocks repeats a byte 131,072 times.
  const frame = Buffer.from(`28b52ffd0058${"02001061".repeat(30_000)}03001061`, "hex");
  const file = parquet({ text: ["a"] }, { codec: "ZSTD", compressors: { ZSTD: () => frame } });
  return expectRefusal(read("a.parquet", file), /a\.parquet takes more than 2 GB of memory/);
});

test("an entry of a Parquet dictionary counts for each row that has it", () => {
  const file = parquet({ text: Array(5001).fill("a".repeat(1e5)) }, { rowGroupSize: 1e4 });
  return expectRefusal(read("a.parquet", file), /more than 500,000,000 bytes in one row group/);
});

test("a word list has an end", () =>
  expectRefusal(readWordList(fileOf("a.gz", bomb("", "a\n", 6))), /more than 5,000,000 entries/));
