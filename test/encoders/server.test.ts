import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { range } from "../../src/core/arrays.ts";
import { chunksOf, tokensIn } from "../../src/encoders/server/chunks.ts";
import { assignTopics, fitTopics, loadEncoder, loadTopics, saveTopics, search } from "../../src/index.ts";
import { keyFor, serverAt } from "../../src/models/server/address.ts";
import { expectRefusal, folderOf } from "../io/support.ts";
import { themedTexts } from "../support/corpora.ts";
import { letterVector, mockModelServer, reply } from "../support/model-server.ts";
import { cosine, rowsOf } from "../support/numbers.ts";

const KEY = "sk-open-sesame";
const encode = async ({ url }, texts, options = {}, run = {}) =>
  rowsOf(await (await loadEncoder(url, { encoderModel: "m", ...options })).encode(texts, run));
/** Without the first request, which tries the model. */
const textsSent = ({ bodies }) =>
  bodies
    .splice(0)
    .slice(1)
    .flatMap(({ input }) => input);

test("vectors come in the texts' order, from a few batches at a time, after a note", async () => {
  const server = await mockModelServer();
  const texts = [...range(600).map((n) => `${"ab".repeat(n % 7)} z${n}`), " ", "twice", "twice"];
  const notes = [];
  const onNote = (note) => notes.push([note, server.bodies.length]);
  expect(await encode(server, texts, { onNote })).toEqual(texts.map((text) => letterVector(text)));
  expect(notes).toEqual([[expect.stringContaining(`Sending the texts to ${server.url}`), 0]]);
  expect(server.bodies.length).toBeLessThan(25);
  expect(server.busiest).toBeLessThanOrEqual(4);
  expect(textsSent(server)).toHaveLength(601);
});

test("a query and a document get their prompts", async () => {
  const server = await mockModelServer();
  const encoder = await loadEncoder(server.url, {
    encoderModel: "m",
    queryPrompt: "q: ",
    documentPrompt: "d: ",
  });
  await search(["a cat"], "cats", { encoder });
  expect(textsSent(server)).toEqual(["d: a cat", "q: cats"]);
});

test.each(["The cat sat on the mat. ", "word ", "很长的句子。", "没有标点", "😀", "x"])(
  "chunks cover a long run of %j",
  (part) => {
    const text = part.repeat(2000);
    const chunks = chunksOf(text, 240);
    expect(chunks.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
    expect(Math.max(...chunks.map(tokensIn))).toBeLessThanOrEqual(240);
    expect(chunks.length).toBeLessThan((1.5 * tokensIn(text)) / 240 + 1);
  },
);

test("a server with narrow limits gets smaller batches and chunks, and the whole of a long text", async () => {
  const server = await mockModelServer();
  server.answer = ({ input }) => {
    if (input.length > 3) return reply(413, "");
    if (input.some(({ length }) => length > 300))
      return reply(500, { error: { message: "input is too large to process" } });
  };
  const texts = ["aaa bbb. ".repeat(300) + "xxx yyy. ".repeat(300), ..."defghijk"];
  const vectors = await encode(server, texts);
  for (const [row, text] of texts.entries())
    expect(cosine(vectors[row], letterVector(text))).toBeGreaterThan(0.98);
});

test("the cache spares what the same model has seen, also in a run that failed", async () => {
  const server = await mockModelServer();
  const texts = range(600).map((n) => `text ${n}`);
  server.answer = ({ input }) => (input.includes("text 599") ? reply(404, "") : undefined);
  await expectRefusal(encode(server, texts, { cache: true }), /refused/);
  server.answer = () => undefined;
  await vi.waitUntil(() => server.bodies.length === server.requests.length);
  textsSent(server);
  await encode(server, texts, { cache: true });
  expect(textsSent(server).length).toBeLessThan(100);

  server.shift = 1;
  expect(await encode(server, ["text 1"], { cache: true })).toEqual([letterVector("text 1", 1)]);
});

test("a busy server is asked again, when it says", async () => {
  const server = await mockModelServer();
  const times = [];
  const faults = [reply(429, "", { "retry-after": "1.2" }), reply(503, ""), (response) => response.destroy()];
  server.answer = () => times.push(performance.now()) && faults.shift();
  expect(await encode(server, ["a"])).toEqual([letterVector("a")]);
  expect(times[1] - times[0]).toBeGreaterThan(1100);
});

test.each([
  ["refuses the key", reply(401, { error: { message: `Wrong key ${KEY}` } }), /refused the key/],
  ["has no such model", reply(404, { error: { message: `no model for ${KEY}` } }), /404 no model for …/],
  ["asks for an hour", reply(429, "", { "retry-after": "3600" }), /429/],
  ["redirects", reply(307, "", { location: "/elsewhere" }), /redirects/],
  ["sends a page", reply(200, "<html>"), /does not follow/],
  ["sends too few vectors", reply(200, { data: [] }), /does not follow/],
  ["sends no numbers", reply(200, { data: [{ index: 0, embedding: [null] }] }), /does not follow/],
  ["hangs", () => {}, /no answer in 1 seconds/],
  ["hangs in its reply", (response) => response.write("{"), /no answer in 1 seconds/],
])("a server that %s is one clear error", async (_, answer, message) => {
  const server = await mockModelServer();
  vi.stubEnv("WENMAI_ENCODER_KEY", KEY);
  if (/no answer/.test(message.source)) vi.stubEnv("WENMAI_SERVER_TIMEOUT", "1");
  server.answer = () => answer;
  await expectRefusal(encode(server, ["a"]), message);
  expect(server.requests.length).toBeLessThanOrEqual(1);
});

test("an abort ends the wait for a server", async () => {
  const server = await mockModelServer();
  const stop = new AbortController();
  server.answer = () => () => stop.abort();
  await expect(encode(server, ["a"], { signal: stop.signal })).rejects.toMatchObject({ name: "AbortError" });
});

describe("a key", () => {
  test("goes only to the server that it is for", async () => {
    const server = await mockModelServer();
    vi.stubEnv("OPENAI_API_KEY", KEY);
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", `x-key: ${KEY}`);
    vi.stubEnv("WENMAI_LLM_KEY", KEY);
    await encode(server, []);
    expect(JSON.stringify(server.requests[0].headers)).not.toContain(KEY);
    vi.stubEnv("WENMAI_ENCODER_KEY", "own");
    await encode(server, []);
    expect(server.requests[1].headers.authorization).toBe("Bearer own");
    expect(keyFor(serverAt("llm", "https://api.openai.com/v1", "m"), { OPENAI_API_KEY: KEY })).toBe(KEY);
  });

  test.each([`//me:${KEY}@`, "//"])("is refused in a URL, unprinted (%#)", async (start) => {
    const { url } = await mockModelServer();
    const error = await encode({ url: `${url.replace("//", start)}?key=${KEY}` }, []).catch((error) => error);
    expect(error.message).toMatch(/WENMAI_ENCODER_KEY/);
    expect(error.message).not.toContain(KEY);
  });
});

test.each(["", "/", "/v1", "/v1/", "/v1/embeddings"])("a URL may end in %j", (end) => {
  expect(serverAt("encoder", `http://127.0.0.1:1${end}`, "m").url).toBe("http://127.0.0.1:1/v1");
});

test("a URL and a model's name need each other", async () => {
  const { url } = await mockModelServer();
  await expectRefusal(loadEncoder(url), /"encoderModel" is needed/);
  await expectRefusal(fitTopics(["a"], { encoderModel: "m" }), /needs a server's URL/);
  await expectRefusal(loadEncoder(url, { encoderModel: "m", pooling: "cls" }), /"pooling" cannot be set/);
});

test("a saved model keeps no key, calls only a server that the user has named, and notices another model", async () => {
  const [server, folder, texts] = [await mockModelServer(), folderOf(), themedTexts(120)];
  vi.stubEnv("WENMAI_ENCODER_KEY", KEY);
  const analysis = await fitTopics(texts, { encoder: server.url, encoderModel: "m", topics: 3, threads: 1 });
  await saveTopics(analysis, folder);
  for (const file of readdirSync(folder)) expect(readFileSync(join(folder, file)).includes(KEY)).toBe(false);
  const assigned = await assignTopics(await loadTopics(folder), texts);
  expect(assigned.map(({ topic }) => topic)).toEqual(analysis.documents.map(({ topic }) => topic));

  server.requests.length = 0;
  await expectRefusal(loadTopics(folder, { offline: true }), /nothing was sent/);
  vi.stubEnv("WENMAI_ENCODER_KEY", "the key of another server");
  await expectRefusal(loadTopics(folder), /nothing was sent/);
  vi.stubEnv("WENMAI_ENCODER_KEY", KEY);
  vi.stubEnv("WENMAI_CACHE", folderOf());
  await expectRefusal(loadTopics(folder), /nothing was sent/);
  expect(server.requests).toEqual([]);
  await loadTopics(folder, { encoder: server.url });

  server.shift = 1;
  await expectRefusal(loadTopics(folder), /has changed since/);
});
