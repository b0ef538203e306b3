import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { editTopics, fitTopics, reviewOrder } from "../../src/index.ts";
import { qualityResponse, resultResponse, reviewResponse } from "../../src/server/api/responses.ts";
import { workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";
import { formOf, refusal, serverStarter } from "./support.ts";

const { folder } = workspace();
const start = serverStarter();
const CODES = ["Space", "Food", "Sport", "Money"];
const documents = themedTexts(120).map((text, at) => ({
  id: `d${at}`,
  text,
  stars: 1 + (at % 4),
  shop: `s${at % 3}`,
  code: at < 40 ? CODES[at % 4] : "",
}));
let [server] = [];
beforeAll(async () => (server = await start(join(folder, "data"))), 60_000);

const finish = async (body) =>
  (await server.until((await server.call("/v1/jobs", body)).body.id, ["done"])).id;
const get = async (id, name) => (await server.call(`/v1/jobs/${id}/${name}`)).body;
const upload = async (name, content) => (await server.call("/v1/uploads", formOf([[name, content]]))).body.id;

test("a job takes the library's options for passages, filters, measures and codes", async () => {
  const options = {
    unit: "passage",
    where: ["shop!=s0"],
    measure: ["stars"],
    codebook: ["Space", { name: "Food", words: ["oven"] }],
    newTopics: false,
  };
  const { topics, documents: found } = await fitTopics(documents, options);
  const result = resultResponse.parse(await get(await finish({ documents, ...options }), "result"));
  expect(result).toMatchObject({
    topics,
    documents: found.map(({ topic, mentions }) => ({ topic, mentions })),
  });
  expect(topics.map(({ label }) => label).sort()).toEqual(["Food", "Space"]);
});

test.each([
  [{ where: ["shop=none"] }, /shop=none/],
  [{ where: ["branch=s0"] }, /"branch"/],
  [{ measure: ["shop"] }, /"shop"/],
  [{ codeField: "codes" }, /"codes"/],
  [{ codebook: ["Food", "food"] }, /"food"/],
  [{ codebook: "codes.csv" }, /"codebook"/],
])("%j is refused by name before a job is made", async (options, named) => {
  expect(await server.call("/v1/jobs", { documents, ...options })).toMatchObject(refusal(400, named));
});

test("an uploaded table becomes a codebook", async () => {
  const id = await upload("codes.csv", '名称,关键词\n航天,"火箭,卫星"\n美食,\n');
  expect((await server.call(`/v1/uploads/${id}/codebook`)).body.codebook).toEqual([
    { name: "航天", words: ["火箭", "卫星"] },
    { name: "美食", words: [] },
  ]);
});

test("the review is the library's, follows corrections, and scores each code", async () => {
  const id = await finish({ documents, codeField: "code" });
  let analysis = await fitTopics(documents, { codeField: "code" });
  const before = reviewResponse.parse(await get(id, "review"));
  expect(before.items.map(({ id }) => id)).toEqual(
    (await reviewOrder(analysis, { count: 100 })).map(({ id }) => id),
  );
  expect(before.checked).toBe(40);
  expect(
    qualityResponse
      .parse(await get(id, "quality"))
      .codes.map(({ label, coded, recall }) => [label, coded, recall])
      .sort(),
  ).toEqual(CODES.toSorted().map((label) => [label, 10, 1]));

  const [{ index, alternatives }] = before.items;
  const correct = [{ documents: [{ index }], topic: alternatives[0] }];
  await server.call(`/v1/jobs/${id}/edits`, { correct });
  analysis = await editTopics(analysis, { type: "correct", corrections: correct });
  expect((await get(id, "result")).documents).toMatchObject(analysis.documents);
  const after = await get(id, "review");
  expect([after.checked, after.items.some((item) => item.index === index)]).toEqual([41, false]);
});

test("the labelled rows can be given back with other topics", async () => {
  const id = await finish({ documents, codeField: "code" });
  const giveBack = async (csv) =>
    server.call(`/v1/jobs/${id}/edits`, { upload: await upload("labelled.csv", csv) });
  const csv = (await get(id, "labelled.csv")).toString();
  expect(await giveBack(csv)).toMatchObject(refusal(400, /nothing was changed/));
  const { body } = await giveBack(csv.replace(/^(d100,.*),Space,/m, "$1,Mine,"));
  expect(body.editNotes).toMatchObject([{ code: "coding.corrected" }]);
  expect((await get(id, "result")).documents[100].topic_label).toBe("Mine");
});

test("the app's page has every column, and a report only those that were chosen", async () => {
  const id = await finish({ documents, measure: ["stars"] });
  const namesIn = ({ columns }) => columns.map(({ name }) => name);
  expect(namesIn(await get(id, "view"))).toEqual(["stars", "shop", "code"]);
  const [, packed] = /id="data">([^<]*)/.exec(await get(id, "report.html"));
  expect(namesIn(JSON.parse(gunzipSync(Buffer.from(packed, "base64"))))).toEqual(["stars"]);
});
