import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { beforeAll, describe, expect, test } from "vitest";
import { fitTopics, loadAnalysis, renameTopics, saveAnalysis, saveTopics } from "../../src/index.ts";
import { newId } from "../../src/server/folders.ts";
import { workspace } from "../support/cli.ts";
import { themedTexts, themeVectorFile } from "../support/corpora.ts";
import { formOf, refusal, serverStarter } from "./support.ts";

const FIXTURES = join(import.meta.dirname, "..", "fixtures");
const { folder, write } = workspace();
const data = join(folder, "data");
const start = serverStarter();
let [server] = [];
beforeAll(async () => (server = await start(data)), 60_000);

const resultOf = async (id) => (await server.call(`/v1/jobs/${id}/result`)).body;
const edit = (id, change) => server.call(`/v1/jobs/${id}/edits`, change);
const undo = async (id) => (await server.call(`/v1/jobs/${id}/undo`, "")).body;

/** Puts a copy of a job in the data folder, with another record if one is given. */
function plant(fixture, rewrite = (record) => record) {
  const id = newId();
  const record = join(data, "jobs", id, "job.json");
  cpSync(join(FIXTURES, fixture), join(data, "jobs", id), { recursive: true });
  writeFileSync(record, rewrite(readFileSync(record, "utf8")));
  return [id, record];
}

describe("a job of format 1", () => {
  test("opens with its topics, columns and edits, and can be edited further", async () => {
    const [id] = plant("format-1/job");
    expect(await server.until(id)).toMatchObject({ name: "Shops", status: "done", topics: 4, canUndo: true });
    const before = await resultOf(id);
    expect(before.documents.map(({ topic }) => topic).join("")).toBe("012301230123012301230123");
    expect(before.documents[0]).toMatchObject({ id: "d0", shop: "s0", topic_label: "Mine" });
    expect(before.groups.groups).toHaveLength(3);
    const { body: view } = await server.call(`/v1/jobs/${id}/view`);
    expect([view.title, view.documents.total]).toEqual(["Shops", 24]);

    expect((await edit(id, { merge: [[1, 2]] })).body.labels).toContain("Mine");
    await undo(id);
    expect(await resultOf(id)).toEqual(before);
    const { labels, revision } = await undo(id);
    expect(labels).not.toContain("Mine");
    expect(readdirSync(join(data, "jobs", id, "revisions"))).toEqual([revision]);
  });

  test("gives what the release that saved it gave, and each of its edits can be undone", async () => {
    const [id, record] = plant("format-1/merged-job");
    const { revisions, notes } = JSON.parse(readFileSync(record, "utf8"));
    const cached = join(data, "jobs", id, "revisions", revisions[2].id, "outputs-0.1.0", "result.json");
    const { topics, documents } = JSON.parse(readFileSync(cached, "utf8"));
    expect(await resultOf(id)).toMatchObject({
      topics: topics.map((topic) => ({ ...topic, key: expect.any(String) })),
      documents,
    });
    expect(await server.until(id)).toMatchObject({ notes, revision: revisions[2].id });
    expect(await undo(id)).toMatchObject({ labels: revisions[1].labels, canUndo: true });
    expect(await undo(id)).toMatchObject({ labels: revisions[0].labels, canUndo: false });
  });

  test("whose server's process id is now another program's counts as interrupted", async () => {
    const [id] = plant("format-1/job", (record) =>
      JSON.stringify({ ...JSON.parse(record), state: "started", server: process.pid, revisions: [] }),
    );
    expect((await server.call(`/v1/jobs/${id}`)).body.status).toBe("interrupted");
    await server.call(`/v1/jobs/${id}/retry`, "");
    await server.until(id, ["done"]);
  });
});

test.each([
  [(record) => record.replace('"format":1', '"format":3'), /newer release/],
  [(record) => record.slice(0, 20), /damaged/],
  [() => "{}", /damaged/],
])(
  "a job whose record cannot be read is listed, left as it is, and can be deleted: %#",
  async (rewrite, why) => {
    const [id, record] = plant("format-1/job", rewrite);
    const before = readFileSync(record, "utf8");
    expect((await server.call("/v1/jobs")).body.jobs.at(-1)).toMatchObject({
      id,
      error: expect.stringMatching(why),
    });
    expect(await server.call(`/v1/jobs/${id}/retry`, "")).toMatchObject(refusal(409, why));
    expect(await edit(id, { topics: 2 })).toMatchObject(refusal(409, why));
    expect(readFileSync(record, "utf8")).toBe(before);
    expect((await server.call(`/v1/jobs/${id}`, undefined, { method: "DELETE" })).status).toBe(204);
  },
);

describe("a saved analysis", () => {
  const texts = themedTexts(60);
  const filesOf = (name) =>
    readdirSync(join(folder, name)).map((file) => [
      `${name}/${file}`,
      readFileSync(join(folder, name, file)),
    ]);
  async function open(files) {
    const { id: upload, isAnalysis } = (await server.call("/v1/uploads", formOf(files))).body;
    expect(isAnalysis).toBe(true);
    return server.call("/v1/jobs", { upload });
  }

  test("opens from its folder with its edits, goes back to the library, and opens again as a zip", async () => {
    const analysis = renameTopics(await fitTopics(texts), { 0: "Mine" });
    await saveAnalysis(analysis, join(folder, "kept"));
    const { id, canUndo } = await server.until((await open(filesOf("kept"))).body.id, ["done"]);
    expect([canUndo, await resultOf(id)]).toMatchObject([
      true,
      { topics: analysis.topics, documents: analysis.documents },
    ]);

    await edit(id, { rename: { 1: "Theirs" } });
    const { body: zip } = await server.call(`/v1/jobs/${id}/analysis.zip`);
    mkdirSync(join(folder, "analysis"));
    for (const [name, bytes] of Object.entries(unzipSync(zip))) if (bytes.length > 0) write(name, bytes);
    const { topics, inputs } = await loadAnalysis(join(folder, "analysis"));
    expect([topics[0].label, topics[1].label, inputs]).toEqual(["Mine", "Theirs", texts]);

    const again = await server.until((await open([["analysis.zip", zip]])).body.id, ["done"]);
    expect((await undo(again.id)).labels).toEqual(analysis.topics.slice(0, 3).map(({ label }) => label));
  });

  test("is refused if it is only a model, is incomplete, or would load an encoder that the server lacks", async () => {
    const analysis = await fitTopics(texts);
    await saveTopics(analysis, join(folder, "model"));
    const zip = zipSync(Object.fromEntries(filesOf("model")));
    expect(await open([["model.zip", zip]])).toMatchObject(refusal(400, /--keep-documents/));

    await saveAnalysis(analysis, join(folder, "part"));
    const part = filesOf("part").filter(([name]) => !name.endsWith(".jsonl"));
    expect(await open(part)).toMatchObject(refusal(400, /^That saved analysis is incomplete/));

    const encoder = join(folder, write("words.txt", themeVectorFile()));
    await saveAnalysis(await fitTopics(texts, { encoder }), join(folder, "encoded"));
    expect(await open(filesOf("encoded"))).toMatchObject(refusal(400, /same --encoder/));
  });
});
