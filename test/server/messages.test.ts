import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { fitTopics, match, readDocuments } from "../../src/index.ts";
import { BODY } from "../../src/server/folders.ts";
import { ARTICLES } from "../../src/server/page/examples/articles.ts";
import { reword } from "../../src/server/page/messages.ts";
import { REWORDINGS } from "../../src/server/page/rewordings.ts";
import { APP_STRINGS } from "../../src/server/page/strings.ts";
import { planOf, prepare } from "../../src/server/work/prepare.ts";
import { pdf, typeset } from "../io/pdf-file.ts";
import { workspace } from "../support/cli.ts";
import "../support/typescript-in-children.ts";

const { folder, write } = workspace();

/** The notes and refusals that the library really gives for what analysts often do. */
async function usualMessages() {
  const messages = [];
  const onNote = (message) => messages.push(message);
  const hear = (work) => work().catch((error) => onNote(error.message));
  const read = (name, content, options = {}) =>
    hear(() => readDocuments(join(folder, write(name, content)), { corpus: true, onNote, ...options }));
  const plan = (...dates) =>
    hear(async () =>
      planOf(
        dates.map((date, id) => ({ id, text: "a", date, fields: {} })),
        {},
        onNote,
      ),
    );

  await read("lines.txt", Buffer.from("b4bad3eab9f3c8e7d3cda3accfc2b5c3c2fabdd6c1f7a1a3".repeat(4), "hex"));
  await read("bad.txt", Buffer.from("efbbbf61ff61", "hex"));
  await read("prose.md", "One.\n\nTwo.\n");
  await read("banner.csv", "Sales in May\n\nid,text,shop\n1,good,a\n2,bad,b\n");
  await read("titles.csv", "title,shop\ngood,a\n");
  await read("empty.csv", "text\n");
  await read("broken.xlsx", "?");
  const sheets = ["May", "June"].map((sheet) => ({ sheet, data: [["text"], ["good"]] }));
  await read("sheets.xlsx", await writeWorkbook(sheets).toBuffer());
  await read("sheets.xlsx", await writeWorkbook(sheets).toBuffer(), { sheet: "July" });
  const odd = {
    "broken.docx": "?",
    "broken.parquet": "?",
    "old.xlsx": Buffer.from("d0cf11e0a1b11ae1", "hex"),
    "locked.pdf": pdf([typeset("a")], { locked: true }),
    "scan.pdf": pdf([[]]),
    "partly.pdf": pdf([typeset("a"), []]),
    "cut.txt.gz": Buffer.from("1f8b08", "hex"),
    "broken.jsonl": '{"text": "a"}\n{',
    "broken.json": "[{",
    "nested.jsonl": '{"text": "a"}\n{"id": 2}\n{"text": {}}',
    "deep.json": "[".repeat(200),
    "ragged.csv": "id,text\n1,a\nid,text\n2,b\n3,a,b\n",
    "open.csv": 'id,text\n1,"a\n2,b\n',
    "stray.csv": 'id,text\n1,"a" b\n',
    "bare.csv": "The room was clean\nThe room was not\n",
    "table.txt": "id\ttext\n1\ta\n",
  };
  for (const [name, content] of Object.entries(odd)) await read(name, content);
  mkdirSync(join(folder, "pictures"));
  write("pictures/a.png", "?");
  await hear(() => readDocuments(join(folder, "pictures"), { onNote }));

  await plan("soon");
  await plan("01/02/2024", "03/04/2023");
  write(BODY, JSON.stringify({ documents: [" "] }));
  await hear(() => prepare({ folder }));
  await hear(() => fitTopics(["rocket orbit", "rocket launch"], { topics: 9 }));
  await hear(() => match(ARTICLES.en[0], ARTICLES.zh[0], { onNote }));
  return messages;
}

/** The sentences in the source, with a 1 for each value, stand in for messages that are costly to bring about. */
function writtenMessages() {
  const source = join(import.meta.dirname, "../../src");
  return readdirSync(source, { recursive: true, encoding: "utf8" })
    .filter((path) => /^(?:server|topics|report)\b(?!.*page).*\.ts$/.test(path))
    .flatMap((path) => readFileSync(join(source, path), "utf8").match(/(?<=["`])[A-Z$].* .*(?=["`])/g) ?? [])
    .map((message) => message.replace(/\$\{.*?\}/g, "1"));
}

test("the page's rewordings fit what the library says, and leave no flag in either language", async () => {
  const messages = await usualMessages();
  const patterns = REWORDINGS.map(([pattern]) => pattern);
  const known = [...messages, ...writtenMessages()];
  expect(patterns.filter((pattern) => !known.some((message) => pattern.test(message)))).toEqual([]);
  for (const message of messages) {
    expect(reword(APP_STRINGS.zh, message)).toMatch(/\p{sc=Han}.*。$/u);
    for (const text of [APP_STRINGS.en, APP_STRINGS.zh])
      expect(reword(text, message)).not.toMatch(/--[a-z]|\$\d/);
  }
});
