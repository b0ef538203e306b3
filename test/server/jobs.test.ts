import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.ts";
import {
  assignTopics,
  editTopics,
  fitTopics,
  loadTopics,
  reduceTopics,
  renameTopics,
} from "../../src/index.ts";
import { jobResponse, resultResponse } from "../../src/server/api/responses.ts";
import { workspace } from "../support/cli.ts";
import { themedTexts, themeVectorFile } from "../support/corpora.ts";
import { rawCall, refusal, serverStarter } from "./support.ts";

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

test("a job and its edits are the library's, and outlive a server that is killed in another job", async () => {
  const id = await finish({ documents, by: "shop", name: "Shops" });
  let expected = await fitTopics(documents);
  const expectSame = async () =>
    expect(await resultOf(id)).toMatchObject({ topics: expected.topics, documents: expected.documents });
  await expectSame();
  expect((await resultOf(id)).groups.groups).toHaveLength(3);
  const { revision } = (await server.call(`/v1/jobs/${id}`)).body;
  await edit(id, { rename: { 3: "Mine" }, revision });
  expect(await edit(id, { merge: [[0, 1]], revision })).toMatchObject(refusal(409, /changed/));
  expect(await server.call(`/v1/jobs/${id}/labelled.csv?revision=${revision}`)).toMatchObject(
    refusal(409, /changed/),
  );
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
  await expectSame();
  const [first, second, third] = expected.topics.map(({ key }) => key);
  const moved = { documents: ["d0", { index: 1 }], label: "New" };
  for (const [body, same] of [
    [{ merge: [[first, second]] }, { type: "merge", groups: [[first, second]] }],
    [{ split: { topic: third } }, { type: "split", topic: third }],
    [{ move: moved }, { type: "move", ...moved }],
    [{ topics: 6 }, { type: "count", topics: 6 }],
    [{ topics: 2 }, { type: "count", topics: 2 }],
  ]) {
    expect((await edit(id, body)).body).toMatchObject({ canUndo: true, canRedo: false });
    expected = await editTopics(expected, same);
    await expectSame();
  }
  expect(await server.call(`/v1/jobs/${id}/redo`, "")).toMatchObject(refusal(409, /redo/));
  for (const type of ["undo", "undo", "redo"]) {
    expect((await server.call(`/v1/jobs/${id}/${type}`, "")).body.canRedo).toBe(true);
    expected = await editTopics(expected, { type });
    await expectSame();
  }

  const more = themedTexts(8, "english", 5);
  const assigned = await assignTopics(expected, more);
  const topicsOf = (found) => found.map(({ topic }) => topic);
  const { body } = await server.call(`/v1/jobs/${id}/assign`, { documents: more });
  expect(topicsOf(body.documents)).toEqual(topicsOf(assigned));
  mkdirSync(join(folder, "model"));
  for (const [name, bytes] of Object.entries(unzipSync((await server.call(`/v1/jobs/${id}/model.zip`)).body)))
    if (bytes.length > 0) write(name, bytes);
  const model = await loadTopics(join(folder, "model"));
  expect(model.topics.map(({ label }) => label)).toContain("Mine");
  expect(await assignTopics(model, more)).toEqual(body.documents);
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
