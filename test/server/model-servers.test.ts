import { join } from "node:path";
import { expect, test } from "vitest";
import { workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";
import { mockModelServer } from "../support/model-server.ts";
import { formOf, refusal, serverStarter } from "./support.ts";

const { folder } = workspace();
const start = serverStarter();
const documents = themedTexts(60);

const finish = async (server, body) =>
  (await server.until((await server.call("/v1/jobs", body)).body.id, ["done"])).id;
const topicsOf = async (server, id) => (await server.call(`/v1/jobs/${id}/result`)).body.topics;

test("the chat server that the flags name describes a job's topics, and no request can name another", async () => {
  const mock = await mockModelServer();
  const server = await start(join(folder, "chat"), ["--llm", mock.url, "--llm-model", "m"]);
  expect(await server.call("/v1/jobs", { documents, llm: mock.url })).toMatchObject(refusal(400, /"llm"/));
  const offline = await finish(server, { documents, topics: 4, llm: false });
  await server.call(`/v1/jobs/${offline}/edits`, { topics: 3 });
  expect([server.log(), mock.bodies]).toEqual([expect.stringContaining(`passages to ${mock.url}`), []]);

  const id = await finish(server, { documents, topics: 4 });
  await server.call(`/v1/jobs/${id}/edits`, { merge: [[0, 1]] });
  const named = { label: expect.stringMatching(/^About/), description: expect.stringMatching(/^They speak/) };
  expect(await topicsOf(server, id)).toMatchObject([named, named, named]);

  await server.stop();
  const [later, asked] = [await start(join(folder, "chat")), mock.bodies.length];
  expect((await later.call(`/v1/jobs/${id}/edits`, { split: { topic: 0 } })).body.topics).toBe(4);
  expect(mock.bodies).toHaveLength(asked);
}, 120_000);

test("an encoder on another server serves jobs, and an uploaded analysis reaches it only if the flags name it", async () => {
  const mock = await mockModelServer();
  const server = await start(join(folder, "vectors"), ["--encoder", mock.url, "--encoder-model", "e"]);
  expect((await server.call("/v1/models")).body.data).toMatchObject([{ id: "e" }]);
  const id = await finish(server, { documents, encoder: "server", topics: 3 });
  expect(mock.bodies.flatMap(({ input }) => input)).toEqual(expect.arrayContaining(documents));

  const { body: zip } = await server.call(`/v1/jobs/${id}/analysis.zip`);
  const uploadTo = async ({ call }) => ({
    upload: (await call("/v1/uploads", formOf([["a.zip", zip]]))).body.id,
  });
  expect(await topicsOf(server, await finish(server, await uploadTo(server)))).toEqual(
    await topicsOf(server, id),
  );
  const [other, asked] = [await start(join(folder, "other")), mock.bodies.length];
  expect(await other.call("/v1/jobs", await uploadTo(other))).toMatchObject(refusal(400, /same --encoder/));
  expect(mock.bodies).toHaveLength(asked);
}, 120_000);
