import { join } from "node:path";
import fc from "fast-check";
import OpenAI from "openai";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { LIMITS } from "../../src/core/limits.ts";
import { rowOf } from "../../src/core/matrix.ts";
import {
  assignTopics,
  findEvents,
  fitTopics,
  keywords,
  loadEncoder,
  match,
  saveTopics,
  summarize,
  summarizeTogether,
} from "../../src/index.ts";
import { ARTICLES } from "../../src/server/page/examples/articles.ts";
import { CHINESE_ARTICLE, ENGLISH_ARTICLE } from "../support/articles.ts";
import { tinyModel } from "../support/checkpoints.ts";
import { workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";
import { expectClose } from "../support/numbers.ts";
import { rawCall, refusal, serverStarter } from "./support.ts";

const { folder } = workspace();
const start = serverStarter();
const documents = [
  ENGLISH_ARTICLE,
  { id: "zh", title: "深度学习", text: CHINESE_ARTICLE },
  { id: null, text: "" },
];
let [server, api, encoder, topics] = [];

beforeAll(async () => {
  topics = await fitTopics(themedTexts(80));
  await saveTopics(topics, join(folder, "model"));
  [server, encoder] = await Promise.all([
    start(join(folder, "data"), ["--encoder", tinyModel("sentence"), "--model", join(folder, "model")]),
    loadEncoder(tinyModel("sentence")),
  ]);
  api = (await server.call("/openapi.json")).body;
}, 60_000);

/** Posts a body, and checks the answer against what the OpenAPI document promises. */
async function post(path, body) {
  const answer = await server.call(path, body);
  expect(answer).toMatchObject({ status: 200 });
  z.fromJSONSchema(api.paths[path].post.responses[200].content["application/json"].schema).parse(answer.body);
  return answer.body;
}

describe("the answers are the library's", () => {
  const ids = [0, "zh", 2];

  test("keywords", async () => {
    const options = { top: 4, method: "textrank", stopWords: ["neural"] };
    const expected = documents.map((each, at) => ({ id: ids[at], keywords: keywords(each, options) }));
    expect(await post("/v1/keywords", { documents, ...options })).toEqual({ documents: expected });
  });

  test.each([{ sentences: 1, query: "electricity" }, { encoder: "server" }])(
    "summaries with %j",
    async (options) => {
      const own = { ...options, encoder: options.encoder && encoder };
      const expected = documents.map(async (each, at) => ({
        id: ids[at],
        sentences: await summarize(each, own),
      }));
      expect((await post("/v1/summaries", { documents, ...options })).documents).toEqual(
        await Promise.all(expected),
      );
    },
  );

  test("one summary of many", async () => {
    const { documents: parts } = await post("/v1/summaries", { documents, together: true });
    const found = parts.flatMap(({ id, sentences }) => sentences.map((sentence) => ({ id, ...sentence })));
    expect(await summarizeTogether(documents)).toMatchObject(found);
  });

  test("matching", async () => {
    const [a, b] = ARTICLES.en;
    const { pairs } = await post("/v1/match", {
      pairs: [
        { a, b },
        { a, b: ENGLISH_ARTICLE },
      ],
      level: "story",
    });
    expect(pairs).toEqual([
      await match(a, b, { level: "story" }),
      await match(a, ENGLISH_ARTICLE, { level: "story" }),
    ]);
  });

  test("events", async () => {
    const articles = [...ARTICLES.zh.map((text) => ({ text, date: "2025-03-04" })), ...documents];
    expect(await post("/v1/events", { documents: articles })).toEqual(await findEvents(articles));
  });

  test("assignment with a saved model", async () => {
    const more = themedTexts(8, "english", 5);
    expect((await post("/v1/assign", { documents: more })).documents).toEqual(
      await assignTopics(topics, more),
    );
  });
});

describe("OpenAI's client", () => {
  const input = ["The rocket reached orbit.", "火箭进入轨道。", ENGLISH_ARTICLE];
  const client = () => new OpenAI({ baseURL: `${server.url}/v1`, apiKey: "none", maxRetries: 0 });
  const vectorsOf = async (texts) => {
    const vectors = await encoder.encode(texts);
    return texts.map((_, row) => [...rowOf(vectors, row)]);
  };

  // Unless told otherwise, it asks for base64 and decodes that.
  test.each([{}, { encoding_format: "float" }])("gets the library's vectors with %j", async (format) => {
    const { data, model } = await client().embeddings.create({ model: "any", input, ...format });
    expect(data.map(({ embedding }) => [...embedding])).toEqual(await vectorsOf(input));
    expect([model, (await client().models.list()).data[0].id]).toEqual(["sentence", "sentence"]);
  });

  test("is what wenmai's own encoder uses, so one wenmai can serve another", async () => {
    vi.stubEnv("WENMAI_CACHE", join(folder, "cache"));
    const remote = await loadEncoder(server.url, { encoderModel: "any" });
    const texts = input.slice(0, 2);
    expectClose((await remote.encode(texts)).data, await vectorsOf(texts));
  });

  test("gets its own vectors when many requests share a batch, whatever fails beside it", async () => {
    const texts = themedTexts(40);
    const failing = () => server.call("/v1/embeddings", { input: 5 });
    const create = (text) =>
      Promise.all([client().embeddings.create({ model: "any", input: text }), failing()]);
    const answers = await Promise.all(texts.map(create));
    const vectors = await vectorsOf(texts);
    expect(answers.map(([{ data }]) => [...data[0].embedding])).toEqual(
      vectors.map((vector) => vector.map((value) => expect.closeTo(value, 5))),
    );
    expect(answers.map(([, { status }]) => status)).toEqual(texts.map(() => 400));
  });

  test("shows why a request is refused", async () => {
    const create = (body) => client().embeddings.create({ model: "any", input, ...body });
    await expect(create({ dimensions: 3 })).rejects.toThrow(`has ${encoder.dimensions} dimensions`);
    await expect(create({ input: [[1, 2]] })).rejects.toThrow("not token ids");
    await post("/v1/embeddings", { input, dimensions: encoder.dimensions });
  });
});

describe("bad requests", () => {
  test.each([
    ["/v1/keywords", '{"documents": ["a"', /must be JSON/],
    ["/v1/keywords", Buffer.from([0x7b, 0x22, 0xd6, 0xd0, 0x22, 0x3a, 0x31, 0x7d]), /UTF-8/],
    ["/v1/keywords", "[]", /JSON object/],
    ["/v1/keywords", "", /"documents" is needed/],
    ["/v1/keywords", { text: "a" }, /"text" is not known here. Choose from: documents, top/],
    ["/v1/keywords", { documents: ["a", 5] }, /"documents.1" is not valid/],
    ["/v1/keywords", { documents: ["a"], top: 0 }, /"top" is not valid/],
    ["/v1/keywords", { documents: ["a"], window: 3 }, /needs the method "textrank"/],
    ["/v1/keywords", { documents: ["a"], threads: 99 }, /"threads" is not known/],
    ["/v1/keywords", `{"documents":[{"text":"a","x":${"[".repeat(1e5)}${"]".repeat(1e5)}}]}`, /nested/],
    ["/v1/summaries", { documents: ["a"], encoder: "neural" }, /"encoder" is not valid/],
    ["/v1/jobs", { documents: ["a"], encoder: tinyModel("bert") }, /"encoder" is not valid/],
    ["/v1/match", { pairs: [{ a: "a", b: "b" }], model: "." }, /"model" is not known/],
    ["/v1/match", { pairs: [{ a: "a", b: " " }] }, /blank/],
    ["/v1/jobs", { documents: ["a"], vectors: "x.npy" }, /"vectors" is not known/],
    ["/v1/jobs", { documents: ["a"], stopWords: "words.txt" }, /"stopWords" is not valid/],
    [
      "/v1/jobs",
      { documents: ["a"], seedWords: [new Array(300_000).fill(5)] },
      /"seedWords.0.0" is not valid/,
    ],
    ["/v1/jobs", { upload: "../../model" }, /not the id of an upload/],
    ["/v1/jobs", {}, /either "documents" or "upload"/],
    ["/v1/jobs", { documents: [" "] }, /blank/],
    ["/v1/jobs", { documents: ["a"], topics: 2, detail: "fine" }, /Choose one/],
    ["/v1/uploads", { files: [] }, /multipart/],
  ])("%s, case %#, gets 400 and the cause", async (path, body, message) => {
    expect(await server.call(path, body)).toMatchObject(refusal(400, message));
  });

  test("no body that uses a call's own fields gets a 500", async () => {
    const words = fc.constantFrom(
      "",
      "a",
      "火箭 rocket.",
      "\ud800",
      "jieba",
      "textrank",
      "tfidf",
      "lsa",
      "server",
      "__proto__",
    );
    const value = fc.oneof(
      words,
      fc.array(words),
      fc.nat(5),
      fc.boolean(),
      fc.double(),
      fc.jsonValue({ maxDepth: 2 }),
    );
    const texts = fc.array(words, { minLength: 1 });
    const pairs = fc.array(fc.record({ a: words, b: words }), { minLength: 1, maxLength: 2 });
    const bodies = CALLS.map((path) => {
      const { properties, required } = api.paths[path].post.requestBody.content["application/json"].schema;
      const extra = fc.dictionary(fc.constantFrom(...Object.keys(properties)), value, { maxKeys: 2 });
      const base = fc.record(
        Object.fromEntries(required.map((name) => [name, name === "pairs" ? pairs : texts])),
      );
      return fc.tuple(base, extra).map(([needed, more]) => [path, { ...needed, ...more }]);
    });
    const statuses = new Set();
    for (const [path, body] of fc.sample(fc.oneof(...bodies), { seed: 1, numRuns: 200 })) {
      const answer = await server.call(path, body);
      statuses.add(answer.status);
      expect(answer.status < 500, `${path} ${JSON.stringify(body)}`).toBe(true);
    }
    expect(statuses).toEqual(new Set([200, 400]));
  });

  test("an unknown path gets 404, and a wrong method 405", async () => {
    expect(await server.call("/v1/nothing")).toMatchObject(refusal(404, /openapi/));
    expect(await server.call("/v1/jobs/..%2F..%2Fmodel")).toMatchObject(refusal(404, /no such job/));
    expect(await server.call("/v1/keywords")).toMatchObject(refusal(405, /POST/));
  });
});

const CALLS = ["/v1/keywords", "/v1/summaries", "/v1/match", "/v1/events", "/v1/embeddings", "/v1/assign"];

describe("limits", () => {
  const begin = (path, headers, send) =>
    rawCall(server.url + path, { method: "POST", headers: { ...server.headers, ...headers } }, send);

  test.each([
    ["/v1/keywords", LIMITS.callBytes],
    ["/v1/jobs", LIMITS.jobBytes],
    ["/v1/uploads", LIMITS.jobBytes],
  ])("%s refuses too large a body before any of it comes", async (path, limit) => {
    const answer = await begin(path, { "Content-Length": limit + 1 }, (outgoing) => outgoing.flushHeaders());
    expect(answer).toMatchObject(refusal(413, `${limit / 1e6} MB`));
  });

  test("a body of unstated length is refused once it grows too large", async () => {
    const send = (outgoing) => outgoing.write(Buffer.alloc(LIMITS.callBytes + 1));
    expect(await begin("/v1/keywords", {}, send)).toMatchObject(refusal(413, /larger/));
  });

  test("too many documents get 413", async () => {
    const many = { documents: new Array(LIMITS.callItems + 1).fill("a") };
    expect(await server.call("/v1/keywords", many)).toMatchObject(refusal(413, /limit is 10000/));
  });

  test("a request past the limit gets 429, the health check still answers, and room returns", async () => {
    const stalled = [];
    const stall = (outgoing) => stalled.push(outgoing) && outgoing.write("{");
    const answers = Array.from({ length: LIMITS.requests + 1 }, () => begin("/v1/keywords", {}, stall));
    expect(await Promise.race(answers)).toMatchObject(refusal(429, /too much waiting/));
    expect((await server.call("/health")).body.status).toBe("ok");
    for (const outgoing of stalled) outgoing.destroy();
    await Promise.allSettled(answers);
    await expect.poll(async () => (await server.call("/v1/jobs")).status).toBe(200);
  });
});

test("the OpenAPI document has each flag's description, limits and default", () => {
  const { properties } = api.paths["/v1/jobs"].post.requestBody.content["application/json"].schema;
  expect(properties.topics).toEqual({
    type: "integer",
    minimum: 1,
    maximum: 1000,
    description: "find exactly this many topics",
  });
  expect(properties.method).toMatchObject({ default: "clusters", enum: expect.arrayContaining(["lda"]) });
  const names = Object.values(api.paths).flatMap((path) =>
    Object.values(path).map(({ operationId }) => operationId),
  );
  expect(new Set(names).size).toBe(names.length);
});
