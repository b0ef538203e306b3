import { expect, test } from "vitest";
import { jsonLines, workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";
import { mockModelServer } from "../support/model-server.ts";
import { background } from "../support/processes.ts";

const { folder, write } = workspace();
const processes = background();
const input = write("texts.jsonl", jsonLines(themedTexts(120).map((text) => ({ text }))));

async function run(...args) {
  const { status, stdout, stderr } = await processes.wenmai(folder, [...args, "--format", "json"]).ended;
  expect(status, stderr).toBe(0);
  return { ...JSON.parse(stdout), stderr };
}

test("topics are found and named by servers, and the saved model goes on using the encoder", async () => {
  const { url, bodies } = await mockModelServer();
  const servers = ["--encoder", url, "--encoder-model", "e", "--llm", url, "--llm-model", "c"];
  const { topics, stderr } = await run("topics", input, ...servers, "--topics", "3", "--save", "model");
  expect(stderr).toMatch(/Sending the texts to.*Sending each topic's words/s);
  expect(topics.map(({ description }) => description)).toEqual(Array(3).fill(expect.stringMatching(/^They/)));

  bodies.length = 0;
  const assigned = await run("assign", "model", input);
  expect(assigned.topics.map(({ label }) => label)).toEqual(topics.map(({ label }) => label));
  // Only the model was tried, since the cache has every text.
  expect(bodies.map(({ model, input }) => [model, input.length])).toEqual([["e", 1]]);
});

test("edit names the topics of an earlier fit", async () => {
  const { url } = await mockModelServer();
  await run("topics", input, "--topics", "3", "--save", "analysis", "--keep-documents");
  const { topics } = await run("edit", "analysis", "--llm", url, "--llm-model", "c");
  expect(topics.map(({ namedBy }) => namedBy)).toEqual(["namer", "namer", "namer"]);
});
