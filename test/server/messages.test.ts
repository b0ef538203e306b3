import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { fitTopics, match, readDocuments } from "../../src/index.ts";
import { BODY } from "../../src/server/folders.ts";
import { ARTICLES } from "../../src/server/page/examples/articles.ts";
import { REWORDINGS, reword } from "../../src/server/page/messages.ts";
import { APP_STRINGS } from "../../src/server/page/strings.ts";
import { planOf, prepare } from "../../src/server/work/prepare.ts";
import { workspace } from "../support/cli.ts";

const { folder, write } = workspace();

/** The notes and refusals that the library really gives for what analysts often do. */
async function usualMessages() {
  const messages = [];
  const onNote = (message) => messages.push(message);
  const hear = (work) => work().catch((error) => onNote(error.message));
  const read = (name, content) =>
    hear(() => readDocuments(join(folder, write(name, content)), { corpus: true, onNote }));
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

test("the page's rewordings fit what the library says, and leave no flag in either language", async () => {
  const messages = await usualMessages();
  const patterns = REWORDINGS.map(([pattern]) => pattern);
  expect(patterns.filter((pattern) => !messages.some((message) => pattern.test(message)))).toEqual([]);
  for (const message of messages) {
    expect(reword(APP_STRINGS.zh, message)).toMatch(/\p{sc=Han}.*。$/u);
    for (const text of [APP_STRINGS.en, APP_STRINGS.zh])
      expect(reword(text, message)).not.toMatch(/--[a-z]|\$\d/);
  }
});
