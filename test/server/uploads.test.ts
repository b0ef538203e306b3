import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import readXlsx from "read-excel-file/node";
import { beforeAll, expect, test } from "vitest";
import writeXlsx from "write-excel-file/node";
import { LIMITS } from "../../src/core/limits.ts";
import { readDocuments } from "../../src/index.ts";
import { previewResponse } from "../../src/server/api/responses.ts";
import { workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";
import { formOf, refusal, serverStarter } from "./support.ts";

const { folder } = workspace();
const data = join(folder, "data");
const start = serverStarter();
const texts = themedTexts(120);
let [server] = [];
beforeAll(async () => (server = await start(data)), 60_000);

const finish = async (body) =>
  (await server.until((await server.call("/v1/jobs", body)).body.id, ["done"])).id;
const resultOf = async (id) => (await server.call(`/v1/jobs/${id}/result`)).body;
const remove = (path) => server.call(path, undefined, { method: "DELETE" });
const csvOf = (header, rowOf) => [header, ...texts.map(rowOf)].join("\n");
const upload = async (files) => (await server.call("/v1/uploads", formOf(files))).body.id;
const preview = async (id, reading = {}) => (await server.call(`/v1/uploads/${id}/preview`, reading)).body;

test("a sheet with unusual headings is read by what it holds, and comes back whole with its labels", async () => {
  const id = await upload([
    ["表.csv", `no,said,when\n${texts.map((text, at) => `00${at},${text},${2010 + (at % 9)}\n`).join("")}`],
  ]);
  expect(await preview(id)).toMatchObject({
    documents: 120,
    columns: ["no", "said", "when"],
    roles: { text: "said" },
    isGuess: false,
  });
  const job = await finish({ upload: id, reading: { textField: "said", dateField: "when" } });
  const { topics, trends, documents: found } = await resultOf(job);
  expect(trends.periods).toHaveLength(9);

  writeFileSync(join(folder, "out.xlsx"), (await server.call(`/v1/jobs/${job}/labelled.xlsx`)).body);
  const rows = await readDocuments(join(folder, "out.xlsx"), { textField: "said" });
  expect(rows.map(({ fields }) => [fields.no, fields.said, fields.topic_label])).toEqual(
    texts.map((text, at) => [`00${at}`, text, topics[found[at].topic].label]),
  );
  expect(readdirSync(join(data, "drafts"))).toEqual([]);
});

test("where no column holds prose, the longest is offered", async () => {
  const id = await upload([["a.csv", "n,kind,said\n1,x,slow\n2,x,rude\n3,y,dear"]]);
  expect(await preview(id)).toMatchObject({ roles: { text: "said" }, isGuess: true, documents: 3 });
});

test("a preview counts the unreadable dates, and says which columns are numbers and what the others hold", async () => {
  const rowOf = (text, at) =>
    `${text},${at < 2 ? "TBD" : `2024-0${1 + (at % 9)}-15`},${1 + (at % 5)},s${at % 2}`;
  const id = await upload([["a.csv", csvOf("text,date,stars,shop", rowOf)]]);
  const codesOf = ({ noteDetails }) => noteDetails.map(({ code }) => code);
  const found = previewResponse.parse(await preview(id));
  expect(found).toMatchObject({
    numeric: ["stars"],
    values: { shop: ["s0", "s1"] },
    roles: { date: "date" },
  });
  expect(found.noteDetails).toContainEqual(
    expect.objectContaining({
      code: "dates.unreadable",
      params: expect.objectContaining({ count: 2, value: "TBD" }),
    }),
  );
  expect(codesOf(await preview(id, { trends: false }))).not.toContain("dates.unreadable");
  expect((await resultOf(await finish({ upload: id }))).trends.undated).toBe(2);
});

test("tables whose text columns differ in name are combined", async () => {
  const id = await upload([
    ["a.csv", csvOf("comment", (text) => text)],
    ["b.csv", csvOf("what they said,shop", (text) => `${text},b`)],
  ]);
  const { columns, rows, notes } = await preview(id, { textField: "comment" });
  expect([columns, rows[0], rows[3]]).toEqual([
    ["comment", "what they said", "shop"],
    [expect.stringContaining(texts[0].slice(0, 50)), "", ""],
    ["", expect.stringContaining(texts[0].slice(0, 50)), "b"],
  ]);
  expect(notes).toEqual([expect.stringContaining('"comment"'), expect.stringContaining('"what they said"')]);
  const { documents } = await resultOf(await finish({ upload: id, reading: { textField: "comment" } }));
  expect(documents.filter(({ topic }) => topic >= 0)).toHaveLength(240);
});

test("a workbook is previewed as it looks, and comes back with its own cells and the sheets of topics", async () => {
  const day = new Date("2024-03-05");
  const cells = texts.map((value) => [
    { value },
    { value: day, format: "d mmm yyyy" },
    { value: 0.25, format: "0%" },
  ]);
  const header = ["text", "date", "share"].map((value) => ({ value }));
  const id = await upload([["a.xlsx", await writeXlsx([header, ...cells], { sheet: "Mine" }).toBuffer()]]);
  expect((await preview(id)).rows[0].slice(1)).toEqual(["5 Mar 2024", "25%"]);
  const job = await finish({ upload: id, measure: ["share"] });
  const sheets = await readXlsx((await server.call(`/v1/jobs/${job}/labelled.xlsx`)).body);
  expect(sheets.map(({ sheet }) => sheet)).toEqual(["Mine", "topics", "trends", "settings"]);
  expect(sheets[0].data[1].slice(0, 3)).toEqual([texts[0], day, 0.25]);
});

test("downloads keep the order of the columns, and say which cells were guarded", async () => {
  const rowOf = (text, at) => `${text},-5%,${at === 0 ? "=1+1" : "007"}`;
  const job = await finish({ upload: await upload([["a.csv", csvOf("text,2024,2023", rowOf)]]) });
  const { body, headers } = await server.call(`/v1/jobs/${job}/labelled.csv`);
  const [header, first] = body.toString().split(/\r?\n/);
  expect([header, first]).toEqual([
    expect.stringContaining("text,2024,2023,topic"),
    expect.stringMatching(/,-5%,"?'=1\+1/),
  ]);
  expect(JSON.parse(decodeURIComponent(headers.get("Wenmai-Notes")))).toMatchObject([
    { params: { count: 1 } },
  ]);
  const exact = await fetch(`${server.url}/v1/jobs/${job}/labelled.jsonl`, { headers: server.headers });
  expect(JSON.parse((await exact.text()).split("\n")[0])).toMatchObject({ 2023: "=1+1", 2024: "-5%" });
});

test("a folder's documents are named by their own paths, and so are its faults", async () => {
  const id = await upload([
    ["news/a.txt", texts[0]],
    ["news/2024/b.md", `# Title\n\n${texts[1]}`],
    ["news/c.png", "?"],
  ]);
  const { rows, notes } = await preview(id);
  expect(rows.map(([source, title]) => [source, title])).toEqual([
    ["news/2024/b.md", "Title"],
    ["news/a.txt", ""],
  ]);
  expect(notes).toEqual([expect.stringContaining('"news/c.png"')]);
  expect((await preview(await upload([["broken.xlsx", "?"]]))).error.message).toMatch(/ broken\.xlsx /);
  expect((await remove(`/v1/uploads/${id}`)).status).toBe(204);
  expect((await preview(id)).error.type).toBe("not_found_error");
});

test("of several files, those that a folder would skip are skipped", async () => {
  const names = ["a.txt", "b.txt", "photo.png", "~$draft.docx"];
  const { rows, notes } = await preview(await upload(names.map((name) => [name, texts[0]])));
  expect(rows.map(([source]) => source)).toEqual(["a.txt", "b.txt"]);
  expect(notes).toEqual([expect.stringContaining(': "photo.png".')]);
});

test.each([["../up.txt"], ["/root.txt"], ["a.txt", "a.txt"], ["a", "a/b.txt"]])(
  "the names %s %s are refused",
  async (...names) => {
    const answer = await server.call("/v1/uploads", formOf(names.map((name) => [name, "text"])));
    expect(answer).toMatchObject(refusal(400, /cannot be called/));
  },
);

test("past their limit the one that was used longest ago gives way, and unused ones expire", async () => {
  const send = () => upload([["a.txt", "text"]]);
  const drafts = () => readdirSync(join(data, "drafts"));
  while (drafts().length < LIMITS.uploads) await send();
  const [oldest, ...others] = drafts();
  const earlier = new Date(Date.now() - 600_000);
  utimesSync(join(data, "drafts", oldest), earlier, earlier);
  const added = await send();
  expect(drafts().sort()).toEqual([...others, added].sort());
  for (const id of drafts()) utimesSync(join(data, "drafts", id), 0, 0);
  expect([await send()]).toEqual(drafts());
});
