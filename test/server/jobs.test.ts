import { cpSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { beforeAll, describe, expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.ts";
import {
  assignTopics,
  fitTopics,
  loadTopics,
  mergeTopics,
  readDocuments,
  reduceTopics,
  renameTopics,
} from "../../src/index.ts";
import { jobResponse, resultResponse } from "../../src/server/api/responses.ts";
import { newId } from "../../src/server/folders.ts";
import { workspace } from "../support/cli.ts";
import { themedTexts, themeVectorFile } from "../support/corpora.ts";
import { formOf, rawCall, refusal, serverStarter } from "./support.ts";

const { folder, write } = workspace();
const data = join(folder, "data");
const start = serverStarter();
const texts = themedTexts(120);
const documents = texts.map((text, at) => ({
  id: `d${at}`,
  text,
  date: 2010 + (at % 10),
  shop: `s${at % 3}`,
}));
/** Its fit takes seconds, so it can be caught under way. */
const LONG_JOB = { documents: themedTexts(20_000), method: "lda" };
let [server] = [];

const restart = async (flags = []) => (server = await start(data, flags));
beforeAll(() => restart(["--encoder", join(folder, write("words.txt", themeVectorFile()))]), 60_000);

async function submit(body) {
  const answer = await server.call("/v1/jobs", body);
  expect(answer).toMatchObject({ status: 202 });
  return jobResponse.parse(answer.body).id;
}
const finish = async (body) => (await server.until(await submit(body), ["done"])).id;
const resultOf = async (id) => resultResponse.parse((await server.call(`/v1/jobs/${id}/result`)).body);
const edit = (id, change) => server.call(`/v1/jobs/${id}/edits`, change);
const remove = (path) => server.call(path, undefined, { method: "DELETE" });

describe("uploads", () => {
  const upload = async (files) => (await server.call("/v1/uploads", formOf(files))).body.id;
  const preview = async (id, reading = {}) => (await server.call(`/v1/uploads/${id}/preview`, reading)).body;

  test("a sheet with unusual headings gets a guess, and comes back whole with its labels", async () => {
    const id = await upload([
      ["表.csv", `no,said,when\n${texts.map((text, at) => `00${at},${text},${2010 + (at % 9)}\n`).join("")}`],
    ]);
    expect(await preview(id)).toMatchObject({
      documents: 120,
      columns: ["no", "said", "when"],
      roles: { text: "said" },
      isGuess: true,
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
});

test("a job can use the server's encoder, and its model then judges by that", async () => {
  const id = await finish({ documents, encoder: "server", topics: 4 });
  expect((await edit(id, { topics: 3 })).body.topics).toBe(3);
  // Only the encoder knows these words.
  const chinese = themedTexts(8, "chinese");
  const expected = await reduceTopics(
    await fitTopics(documents, { encoder: join(folder, "words.txt"), topics: 4 }),
    3,
  );
  const { body } = await server.call(`/v1/jobs/${id}/assign`, { documents: chinese });
  expect(body.documents).toEqual(await assignTopics(expected, chinese));
  expect(body.documents.some(({ topic }) => topic >= 0)).toBe(true);
});

test("a job that cannot be fitted fails with the cause, and can be reopened with other options", async () => {
  const failed = await server.until(
    await submit({ documents: documents.slice(0, 3), topics: 9, by: "shop" }),
  );
  expect(failed).toMatchObject({
    status: "failed",
    error: expect.stringContaining("only 3 of the documents"),
    errorDetail: { message: failed.error, option: "topics" },
  });
  const { id: upload, settings } = (await server.call(`/v1/jobs/${failed.id}/reopen`, "")).body;
  expect(settings).toMatchObject({ topics: 9, by: "shop" });
  const result = await resultOf(await finish({ upload, ...settings, topics: 2, by: undefined }));
  expect(result.documents).toMatchObject(documents.slice(0, 3).map(({ id, shop }) => ({ id, shop })));
});

test("jobs wait their turn up to the limit, and can be cancelled, retried and deleted", async () => {
  const long = await submit(LONG_JOB);
  const waiting = [];
  while (waiting.length < LIMITS.activeJobs - 1) waiting.push(await submit({ documents }));
  expect(await server.call("/v1/jobs", { documents })).toMatchObject(refusal(429, /waiting or running/));
  expect((await server.until(long, ["running"])).progress.stage).toBeTypeOf("string");
  expect(await server.call(`/v1/jobs/${long}/result`)).toMatchObject(refusal(409, /running/));

  const [kept, ...others] = waiting;
  for (const id of others) expect((await remove(`/v1/jobs/${id}`)).status).toBe(204);
  for (const id of [kept, long])
    expect((await server.call(`/v1/jobs/${id}/cancel`, "")).body.status).toBe("cancelled");
  await server.call(`/v1/jobs/${kept}/retry`, "");
  await server.until(kept, ["done"]);
  expect(await server.call(`/v1/jobs/${kept}/retry`, "")).toMatchObject(refusal(409, /done/));
  expect(readdirSync(join(data, "jobs")).filter((id) => others.includes(id))).toEqual([]);
});

test("servers that share a data folder lose none of each other's work", async () => {
  const [other, id] = await Promise.all([start(data), finish({ documents })]);
  const rename = (by, topic) => by.call(`/v1/jobs/${id}/edits`, { rename: { [topic]: `Topic ${topic}` } });
  await Promise.all([rename(other, 0), rename(server, 1), rename(server, 2)]);
  expect((await other.until(id)).labels).toEqual(["Topic 0", "Topic 1", "Topic 2"]);

  const long = await submit(LONG_JOB);
  expect((await other.call(`/v1/jobs/${long}`)).body.status).toBe("running");
  expect(await other.call(`/v1/jobs/${long}/retry`, "")).toMatchObject(refusal(409, /running/));
  expect(await other.call(`/v1/jobs/${long}`, undefined, { method: "DELETE" })).toMatchObject(
    refusal(409, /Another server/),
  );
  expect((await remove(`/v1/jobs/${long}`)).status).toBe(204);
  expect(readdirSync(join(data, "jobs")).filter((name) => name.startsWith(long))).toEqual([]);
  await other.stop();
});

describe("a job of format 1", () => {
  const saved = join(import.meta.dirname, "..", "fixtures", "format-1", "job");

  /** Puts a copy in the data folder, with another record if one is given. */
  function plant(rewrite = (record) => record) {
    const id = newId();
    const record = join(data, "jobs", id, "job.json");
    cpSync(saved, join(data, "jobs", id), { recursive: true });
    writeFileSync(record, rewrite(readFileSync(record, "utf8")));
    return [id, record];
  }

  test("opens with its topics, columns and edits, and can be edited further", async () => {
    const [id] = plant();
    expect(await server.until(id)).toMatchObject({ name: "Shops", status: "done", topics: 4, canUndo: true });
    const before = await resultOf(id);
    expect(before.documents.map(({ topic }) => topic).join("")).toBe("012301230123012301230123");
    expect(before.documents[0]).toMatchObject({ id: "d0", shop: "s0", topic_label: "Mine" });
    const { body: view } = await server.call(`/v1/jobs/${id}/view`);
    expect([view.title, view.documents.total, view.groups.groups.length]).toEqual(["Shops", 24, 3]);

    expect((await edit(id, { merge: [[1, 2]] })).body.labels).toContain("Mine");
    await server.call(`/v1/jobs/${id}/undo`, "");
    expect(await resultOf(id)).toEqual(before);
    const { body } = await server.call(`/v1/jobs/${id}/undo`, "");
    expect(body.labels).not.toContain("Mine");
    expect(readdirSync(join(data, "jobs", id, "revisions"))).toEqual([body.revision]);
  });

  test("whose server's process id is now another program's counts as interrupted", async () => {
    const [id] = plant((record) =>
      JSON.stringify({ ...JSON.parse(record), state: "started", server: process.pid, revisions: [] }),
    );
    expect((await server.call(`/v1/jobs/${id}`)).body.status).toBe("interrupted");
    await server.call(`/v1/jobs/${id}/retry`, "");
    await server.until(id, ["done"]);
  });

  test.each([
    [(record) => record.replace('"format":1', '"format":2'), /newer release/],
    [(record) => record.slice(0, 20), /damaged/],
    [() => "{}", /damaged/],
  ])(
    "with a record that cannot be read is listed, left as it is, and can be deleted: %#",
    async (rewrite, why) => {
      const [id, record] = plant(rewrite);
      const before = readFileSync(record, "utf8");
      expect((await server.call("/v1/jobs")).body.jobs.at(-1)).toMatchObject({
        id,
        error: expect.stringMatching(why),
      });
      expect(await server.call(`/v1/jobs/${id}/retry`, "")).toMatchObject(refusal(409, why));
      expect(await edit(id, { topics: 2 })).toMatchObject(refusal(409, why));
      expect(readFileSync(record, "utf8")).toBe(before);
      expect((await remove(`/v1/jobs/${id}`)).status).toBe(204);
    },
  );
});

test("a job and its edits are the library's, and outlive a server that is killed in another job", async () => {
  const id = await finish({ documents, by: "shop", name: "Shops" });
  let expected = await fitTopics(documents);
  expect(await resultOf(id)).toMatchObject({ ...expected, groups: { groups: { length: 3 } } });
  const { revision } = (await server.call(`/v1/jobs/${id}`)).body;
  await edit(id, { rename: { 3: "Mine" }, revision });
  expect(await edit(id, { merge: [[0, 1]], revision })).toMatchObject(refusal(409, /changed/));
  expect(await edit(id, { merge: [[0, 9]] })).toMatchObject(refusal(400, /no topic 9/));
  expect(await edit(id, { topics: 2, rename: {} })).toMatchObject(refusal(400, /one of/));

  const long = await submit(LONG_JOB);
  await server.until(long, ["running"]);
  await server.stop("SIGKILL");
  await restart();
  expect(await server.until(long)).toMatchObject({
    status: "interrupted",
    error: expect.stringMatching(/stopped/),
  });

  expected = renameTopics(expected, { 3: "Mine" });
  expect(await resultOf(id)).toMatchObject(expected);
  await edit(id, { merge: [[0, 1]] });
  expected = await mergeTopics(expected, [[0, 1]]);
  expect(await resultOf(id)).toMatchObject(expected);
  await edit(id, { topics: 2 });
  expect(await resultOf(id)).toMatchObject(await reduceTopics(expected, 2));
  await edit(id, { topics: 5 });
  expect(await resultOf(id)).toMatchObject(await fitTopics(documents, { topics: 5 }));
  await server.call(`/v1/jobs/${id}/undo`, "");
  expect((await server.call(`/v1/jobs/${id}/undo`, "")).body).toMatchObject({ topics: 3, canUndo: true });

  const more = themedTexts(8, "english", 5);
  const assigned = await assignTopics(expected, more);
  expect((await server.call(`/v1/jobs/${id}/assign`, { documents: more })).body.documents).toEqual(assigned);
  mkdirSync(join(folder, "model"));
  for (const [name, bytes] of Object.entries(unzipSync((await server.call(`/v1/jobs/${id}/model.zip`)).body)))
    if (bytes.length > 0) write(name, bytes);
  const model = await loadTopics(join(folder, "model"));
  expect(model.topics.map(({ label }) => label)).toContain("Mine");
  expect(await assignTopics(model, more)).toEqual(assigned);
});

test("told to stop, the server answers what it has begun, and the job under way says so", async () => {
  const long = await submit(LONG_JOB);
  await server.until(long, ["running"]);
  const [{ status, body }, code] = await new Promise((resolve) => {
    const options = { method: "POST", headers: { Expect: "100-continue" } };
    const answer = rawCall(`${server.url}/v1/keywords`, options, (outgoing) =>
      outgoing.on("continue", () => {
        resolve(Promise.all([answer, server.stop()]));
        outgoing.end(JSON.stringify({ documents: texts }));
      }),
    );
  });
  expect([status, body.documents.length, code]).toEqual([200, 120, 0]);
  await restart();
  expect((await server.until(long)).status).toBe("interrupted");
});
