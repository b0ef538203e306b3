import { execFileSync, spawnSync } from "node:child_process";
import { linkSync, lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { readDocuments } from "../../src/io/documents.ts";
import { csvLine } from "../../src/io/writers/csv-lines.ts";
import { writeWithHead } from "../../src/io/writers/destination.ts";
import { checkOutput, type Row, type RowFormat, writeRows, writeText } from "../../src/io/writers/output.ts";
import { expectRefusal, fileOf, folderOf } from "./support.ts";

async function write(rows: Row[], format: RowFormat, onNote?: (message: string) => void): Promise<string> {
  const path = join(folderOf(), `out.${format}`);
  await writeRows(rows, format, path, { onNote });
  return path;
}

const fieldsOf = async (path: string) => (await readDocuments(path)).map(({ fields }) => fields);

describe.each(["jsonl", "csv", "xlsx"] as const)("%s", (format) => {
  test("reads back as written", async () => {
    const rows = JSON.parse(
      '[{"id": "007", "text": "春雨, \\"rain\\"\\n<&> 🌧 _x0041_", "__proto__": "constructor"}]',
    );
    expect(JSON.stringify(await fieldsOf(await write(rows, format)))).toBe(JSON.stringify(rows));
  });

  test("loses no column when rows differ", async () => {
    const [, second] = await fieldsOf(await write([{ text: "a" }, { late: "x", text: "b" }], format));
    expect(second).toEqual({ text: "b", late: "x" });
  });

  test("leaves the old file and no draft when the rows fail", async () => {
    const folder = folderOf({ out: "old" });
    function* rows() {
      yield { text: "a".repeat(100_000) };
      throw new Error("source failed");
    }
    await expect(writeRows(rows(), format, join(folder, "out"))).rejects.toThrow("source failed");
    expect(readdirSync(folder)).toEqual(["out"]);
    expect(readFileSync(join(folder, "out"), "utf8")).toBe("old");
  });

  test("accepts no rows", () => write([], format));
});

test("CSV opens in Excel with formulas disarmed and numbers intact", async () => {
  const row = { "=h": "=1+1", b: "-x", c: "+A1", d: "@a", e: -1, f: "-2.5", g: [{ a: 1 }], h: null };
  expect(readFileSync(await write([row], "csv"), "utf8")).toBe(
    `\ufeff'=h,b,c,d,e,f,g,h\r\n'=1+1,'-x,'+A1,'@a,-1,-2.5,"[{""a"":1}]",\r\n`,
  );
});

test.each([
  ...["=A1", "+1+1", "-2+3+cmd|' /C calc'!A0", "@SUM(1)", "\t=1", "＝1+1", "- clean"].map((cell) => [
    cell,
    true,
  ]),
  ...["-", "--", "=", "-5%", "+8613800000000", "-1,200.50", "-.5", "-$4", "-1e-5", "a=b"].map((cell) => [
    cell,
    false,
  ]),
])("CSV guards %j: %s", (cell, isGuarded) => expect(/^"?'/.test(csvLine([cell]))).toBe(isGuarded));

test("CSV too long to hold gives early rows the columns of late ones", async () => {
  const text = (i: number) => `春"雨"\r\n${i}${"x".repeat(1000)}`;
  const rows = Array.from({ length: 6000 }, (_, i) => ({
    text: text(i),
    ...(i === 5000 && { late: "a" }),
    ...(i === 5999 && { last: "b" }),
  }));
  const { data } = Papa.parse(readFileSync(await write(rows, "csv"), "utf8"), { skipEmptyLines: true });
  expect(data).toEqual([
    ["text", "late", "last"],
    ...rows.map((row) => [row.text, row.late ?? "", row.last ?? ""]),
  ]);
});

test.each([
  ["xlsx", /1,048,575 rows/, () => ({ id: 1 })],
  ["xlsx", /10,000,000 cells/, (i) => ({ [`c${i % 2000}`]: 1 })],
  ["xlsx", /100,000,000 characters/, () => ({ text: "a".repeat(1e6) })],
  [
    "csv",
    /16,384 columns/,
    (i) => Object.fromEntries(Array.from({ length: 999 }, (_, j) => [`${i}_${j}`, 1])),
  ],
])("endless rows are refused as %s at %s", async (format, message, rowAt) => {
  function* rows() {
    for (let i = 0; ; i++) yield rowAt(i);
  }
  const folder = folderOf();
  await expectRefusal(writeRows(rows(), format, join(folder, "out")), message);
  expect(readdirSync(folder)).toEqual([]);
});

test("xlsx keeps types and control characters", async () => {
  const row = { text: "=1+1\x1b[0m\0\r\ufffd", topic: -1, ok: true };
  expect(await fieldsOf(await write([{ ...row, words: ["a"] }], "xlsx"))).toEqual([
    { ...row, words: '["a"]' },
  ]);
});

test("xlsx continues overlong text in added columns and says so", async () => {
  const notes: string[] = [];
  const [fields] = await fieldsOf(
    await write([{ text: "🌧".repeat(20_000), n: 1 }], "xlsx", (note) => notes.push(note)),
  );
  expect(fields).toEqual({ text: "🌧".repeat(16_383), "text (2)": "🌧".repeat(3617), n: 1 });
  expect(notes).toEqual([expect.stringMatching(/"text" continues/)]);
});

test("writing through a link replaces its target", async () => {
  const target = fileOf("target", "old");
  symlinkSync(target, `${target}.link`);
  await writeText(["n", "ew"], `${target}.link`);
  expect(readFileSync(target, "utf8")).toBe("new");
  expect(lstatSync(`${target}.link`).isSymbolicLink()).toBe(true);
});

test("a head is written as it stands after the body, to a file or a pipe", async () => {
  let count = 0;
  async function* body() {
    for (count = 0; count < 6; count++) yield Buffer.alloc(1e6, String(count));
  }
  const expected = `6${[..."012345"].map((digit) => digit.repeat(1e6)).join("")}`;
  const [file, pipe] = ["file", "pipe"].map((name) => join(folderOf(), name));
  await writeWithHead(() => Buffer.from(String(count)), body(), file);
  expect(readFileSync(file, "utf8") === expected).toBe(true);

  execFileSync("mkfifo", [pipe]);
  count = 0;
  const [piped] = await Promise.all([
    readFile(pipe, "utf8"),
    writeWithHead(() => Buffer.from(String(count)), body(), pipe),
  ]);
  expect(piped === expected).toBe(true);
});

test("the draft of a killed run is removed, and that of a live or distant one is not", async () => {
  const draft = (host: string, pid: number) => `.wenmai-${encodeURIComponent(host)}+${pid}-a.tmp`;
  const { pid: ended } = spawnSync(process.execPath, ["--version"]);
  const kept = [draft(hostname(), process.pid), draft(`${hostname()}2`, ended)];
  const folder = folderOf(Object.fromEntries([...kept, draft(hostname(), ended)].map((name) => [name, ""])));
  await writeText(["a"], join(folder, "out"));
  expect(readdirSync(folder).sort()).toEqual([...kept, "out"].sort());
});

describe("checkOutput", () => {
  test("refuses an input under any name", async () => {
    const folder = folderOf({ "in/a.csv": "text\na" });
    const input = join(folder, "in/a.csv");
    symlinkSync(input, join(folder, "soft"));
    linkSync(input, join(folder, "hard"));
    for (const out of [input, join(folder, "soft"), join(folder, "hard")]) {
      await expectRefusal(checkOutput(out, [input]), /one of the inputs/);
      await expectRefusal(checkOutput(out, [join(folder, "in")]), /one of the inputs/);
    }
  });

  test("refuses a folder, and a file in a missing one", async () => {
    const folder = folderOf();
    await expectRefusal(checkOutput(folder, []), /is a folder/);
    await expectRefusal(checkOutput(join(folder, "gone/out.csv"), []), /no such file or folder/);
  });

  test("allows new files, and old ones that are not read", async () => {
    const folder = folderOf({ "a.txt": "a", "report.png": "" });
    await checkOutput(join(folder, "new.csv"), [folder]);
    await checkOutput(join(folder, "report.png"), [folder]);
  });
});
