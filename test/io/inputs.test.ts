import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { readDocuments, readOptions, streamDocuments } from "../../src/io/documents.ts";
import { readWordList } from "../../src/io/word-list.ts";
import { expectRefusal, fileOf, folderOf, read } from "./support.ts";

describe("plain text", () => {
  const content = "one\r\n\r\nthree\r\n\r\n";

  test("is one untouched document, named by its path", async () => {
    const path = fileOf("a.txt", content);
    expect(await readDocuments(path)).toEqual([{ id: path, text: content, fields: {} }]);
  });

  test("is a document a line when asked, blank ones included", async () => {
    const { documents, notes } = await read("a.txt", content, { lines: true });
    expect(documents).toEqual(
      ["one", "", "three"].map((text, i) => ({ id: i + 1, text, textField: "text", fields: { text } })),
    );
    expect(notes).toEqual([]);
  });

  test("is a document a line, with a note, when it is a whole corpus", async () => {
    const { texts, notes } = await read("a.txt", content, { corpus: true });
    expect(texts).toHaveLength(3);
    expect(notes).toEqual([expect.stringMatching(/each line/)]);
    expect(await readDocuments(folderOf({ "a.txt": content, "b.txt": "" }), { corpus: true })).toHaveLength(
      2,
    );
  });

  test.each(["Well, yes\nWell, no\nWell, maybe", "[1] A footnote", "Abstract\nWe study rain."])(
    "is not mistaken for data: %j",
    async (text) => expect((await read("piped", text)).texts).toEqual([text]),
  );

  test("follows the encoding and format options", async () => {
    expect((await read("a.txt", iconv.encode("雨です", "sjis"), { encoding: "sjis" })).texts).toEqual([
      "雨です",
    ]);
    expect((await read("a.txt", "id,text\n1,a", { inputFormat: "csv" })).texts).toEqual(["a"]);
    await expectRefusal(read("a.txt", "a", { encoding: "klingon" }), /Unknown encoding "klingon"/);
  });

  test.each(["utf16le", "utf16be"])("is read in %s, with or without a byte-order mark", async (encoding) => {
    for (const text of ["\ufeff春雨", "Spring rain at last, after a dry winter."]) {
      expect((await read("a.txt", iconv.encode(text, encoding))).texts).toEqual([text.trim()]);
    }
  });

  test("is never garbled by what follows a long ASCII start", async () => {
    const text = `${"plain text\n".repeat(150_000)}春雨`;
    expect((await read("a.txt", text, { lines: true })).texts.at(-1)).toBe("春雨");
    await expectRefusal(read("a.txt", iconv.encode(text, "gbk")), /--encoding/);
  });

  test("is refused past the length limit", async () => {
    const huge = Buffer.concat(Array(65).fill(gzipSync("a".repeat(1e6))));
    await expectRefusal(read("a.jsonl.gz", huge), /Line 1 of .* more than 64,000,000 characters/);
  });
});

describe("folders", () => {
  test("are read in a fixed order, with one note for what is skipped", async () => {
    const folder = folderOf({
      "b.txt": "b",
      "Z.TXT": "Z",
      "a/rows.jsonl": '"a1"\n"a2"',
      ".git/x.txt": "hidden",
      "~$book.xlsx": "lock",
      "photo.png": "",
      "notes.doc": "",
    });
    symlinkSync(folder, join(folder, "loop"), "junction");
    const notes: string[] = [];
    const documents = await readDocuments(folder, { onNote: (note) => notes.push(note) });
    expect(documents.map(({ id }) => String(id).slice(folder.length))).toEqual([
      "/Z.TXT",
      "/a/rows.jsonl:1",
      "/a/rows.jsonl:2",
      "/b.txt",
    ]);
    expect(notes).toEqual([
      expect.stringMatching(/Skipped .*notes\.doc.*photo\.png/),
      expect.stringMatching(/rows\.jsonl, took the text/),
    ]);
  });

  test("give files of any name when the format is stated", async () => {
    const folder = folderOf({ "101": "a", "102": "b" });
    await expectRefusal(readDocuments(folder), /no documents/);
    expect(await readDocuments(folder, { inputFormat: "text" })).toHaveLength(2);
  });
});

test("a missing file is reported before any is read", async () => {
  const inputs = [fileOf("a.txt", "a"), join(folderOf(), "gone.csv")];
  await expectRefusal(streamDocuments(inputs).next(), /Cannot read .*gone\.csv: no such file/);
});

test("reading stops when the signal is aborted", async () => {
  const controller = new AbortController();
  const documents = streamDocuments(fileOf("a.jsonl", '"a"\n"b"'), { signal: controller.signal });
  await documents.next();
  controller.abort();
  await expect(documents.next()).rejects.toMatchObject({ name: "AbortError" });
});

test("the options have defaults and help, and no strangers", () => {
  expect(readOptions.parse({})).toEqual({ title: true, header: true, lines: false });
  expect(Object.values(readOptions.shape).every((option) => option.description)).toBe(true);
  expect(readOptions.safeParse({ textfield: "a" }).success).toBe(false);
});

test("a word list keeps phrases whole and drops jieba's frequency and tag", async () => {
  const entries = {
    " 的 ": "的",
    "云计算 100 n": "云计算",
    "创新办 3": "创新办",
    "凯特琳 nz": "凯特琳",
    "Edu Trust认证 2000 nz": "Edu Trust认证",
    "word 100 n": "word",
    "C++\t5": "C++",
    "machine learning": "machine learning",
    "Windows 11": "Windows 11",
    "Windows 11 pro": "Windows 11 pro",
    "log in": "log in",
  };
  const path = fileOf("words.txt", iconv.encode(`\ufeff${Object.keys(entries).join("\r\n\r\n")}`, "utf16le"));
  expect(await readWordList(path)).toEqual(Object.values(entries));
});

test("text in place of a path is pointed to the pipe", async () => {
  for (const text of ["It rained all day.", "春雨贵如油".repeat(100)])
    await expectRefusal(streamDocuments([text]).next(), /pipe it in/);
  await expectRefusal(streamDocuments(["客户 意见.csv"]).next(), /Check the path/);
});
