import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { editTopics, fitTopics, loadTopics, renameTopics, saveTopics } from "../../src/index.ts";
import { plainName } from "../../src/topics/name/namer/plain.ts";
import { nameIn } from "../../src/topics/name/namer/prompt.ts";
import { expectRefusal, folderOf } from "../io/support.ts";
import { themedTexts } from "../support/corpora.ts";
import { mockModelServer, reply, saying, shownIn } from "../support/model-server.ts";

const texts = themedTexts(160);
const fitting = { topics: 4, threads: 1 };
const offline = await fitTopics(texts, fitting);
const labelsOf = ({ topics }) => topics.map(({ label }) => label);
const llmAt = ({ url }) => ({ llm: url, llmModel: "m" });

async function named(options, analysis = offline) {
  const notes = [];
  const onNote = (note) => notes.push(note);
  return { ...(await editTopics(analysis, { type: "name" }, { ...options, onNote })), notes };
}

describe("a chat server", () => {
  test("names and describes each topic in one request, after a note, with its siblings in view", async () => {
    const server = await mockModelServer();
    vi.stubEnv("WENMAI_LLM_KEY", "own");
    const notes = [];
    const onNote = (note) => notes.push([note, server.bodies.length]);
    const { topics, model, documents } = await fitTopics(texts, { ...fitting, ...llmAt(server), onNote });
    const expected = offline.topics.map(({ words: [{ text }] }) => ({
      label: `About ${text}`,
      description: `They speak of ${text}.`,
      namedBy: "namer",
    }));
    expect(topics).toMatchObject(expected);
    expect(model.topics).toMatchObject(expected);
    expect(documents).toEqual(offline.documents);
    expect(notes).toContainEqual([expect.stringContaining(`passages to ${server.url}`), 0]);
    expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(Array(4).fill("Bearer own"));
    for (const body of server.bodies) {
      expect(body.messages[0].content).toContain("in English");
      expect(shownIn(body).otherTopics).toHaveLength(3);
      expect(shownIn(body).passages.filter((passage) => texts.includes(passage))).toHaveLength(6);
    }
  });

  test("is asked for Chinese about a Chinese corpus", async () => {
    const server = await mockModelServer();
    await fitTopics(themedTexts(60, "chinese"), { ...llmAt(server), threads: 1 });
    expect(server.bodies[0].messages[0].content).toContain("中文");
  });

  test("is not asked again for what the cache has", async () => {
    const server = await mockModelServer();
    const options = { ...llmAt(server), cache: true };
    const [first, second] = [await named(options), await named(options)];
    expect(second.topics).toEqual(first.topics);
    expect([server.bodies.length, second.notes]).toEqual([4, []]);
  });

  test("that takes no format or temperature gets a plain request", async () => {
    const server = await mockModelServer();
    server.answer = (body) => (body.response_format ? reply(400, "") : undefined);
    expect((await named(llmAt(server))).topics.every(({ description }) => description)).toBe(true);
  });

  test.each([
    ["refuses", reply(401, ""), /asks for a key/],
    ["hangs", () => {}, /no answer/],
    ["sends a page", reply(200, "<html>"), /does not follow/],
    ["declines", saying("Sorry, I cannot help with that."), /not short plain text/],
    ["writes markup", saying('{"name": "<img src=x>"}'), /not short plain text/],
  ])("that %s leaves the offline names, and the run says so", async (what, answer, reason) => {
    const server = await mockModelServer();
    if (what === "hangs") vi.stubEnv("WENMAI_SERVER_TIMEOUT", "0.5");
    server.answer = () => answer;
    const { topics, notes } = await named(llmAt(server));
    expect(topics).toEqual(offline.topics);
    expect(notes.at(-1)).toMatch(/^4 of 4 topics keep their offline names/);
    expect(notes.at(-1)).toMatch(reason);
    expect(server.bodies.length).toBeLessThanOrEqual(4);
  });

  test("must be named in full, before the fit", async () => {
    const { url } = await mockModelServer();
    await expectRefusal(fitTopics(texts, { llm: url }), /"llmModel" is needed/);
    await expectRefusal(fitTopics(texts, { llmModel: "m" }), /needs a server's URL/);
    await expectRefusal(fitTopics(texts, { llm: "ollama", llmModel: "m" }), /must be a server's URL/);
    await expectRefusal(editTopics(offline, { type: "name" }), /needs --llm/);
  });
});

describe("any namer", () => {
  const namer = ({ words }) => ({ name: `On ${words[0]}`, description: "One sentence." });

  test("gets one more try for a name that is taken", async () => {
    const stubborn = await named({ namer: () => "Same" });
    expect(labelsOf(stubborn)).toEqual(["Same", ...labelsOf(offline).slice(1)]);
    const obliging = await named({
      namer: ({ avoid, words }) => (avoid ? `Not ${avoid} ${words[0]}` : "Same"),
    });
    expect(labelsOf(obliging).slice(1)).toEqual(
      offline.topics.slice(1).map(({ words }) => `Not Same ${words[0].text}`),
    );
  });

  test("that throws loses no fit, and one that is aborted ends it", async () => {
    const failing = await named({ namer: () => Promise.reject(new Error("out of credit")) });
    expect([labelsOf(failing), failing.notes]).toEqual([
      labelsOf(offline),
      [expect.stringContaining("out of credit")],
    ]);
    const stop = new AbortController();
    await expect(named({ namer: () => stop.abort(), signal: stop.signal })).rejects.toThrow("abort");
  });

  test("never replaces a user's name, and its own outlast edits of other topics", async () => {
    const before = await named({ namer }, renameTopics(offline, { 0: "Mine" }));
    expect(before.topics.map(({ namedBy }) => namedBy)).toEqual(["user", "namer", "namer", "namer"]);
    const asked = vi.fn(() => "Joined");
    const after = await editTopics(before, { type: "merge", groups: [[2, 3]] }, { namer: asked });
    expect(labelsOf(after)).toEqual(["Joined", "Mine", before.topics[1].label]);
    expect(after.topics[2].description).toBe("One sentence.");
    expect(asked).toHaveBeenCalledTimes(1);
    expect(renameTopics(after, { 0: "Ours" }).topics[0].namedBy).toBe("user");
    expect(labelsOf(await editTopics(before, { type: "undo" })).slice(1)).toEqual(labelsOf(offline).slice(1));
  });

  test("leaves no word of a single document in a saved model", async () => {
    const codeOf = (at) => `zq${[...String(at)].map((digit) => "bcdfghjklm"[digit]).join("")}x`;
    const quoting = ({ words, passages, avoid }) => {
      const [code] = passages[0].match(/zq\w+/);
      return { name: avoid ? `On ${words[0]}` : `As ${code} said`, description: `So says ${code}.` };
    };
    const analysis = await fitTopics(
      texts.map((text, at) => `${codeOf(at)} ${text}`),
      { ...fitting, namer: quoting },
    );
    expect(analysis.topics[0].description).toMatch(/^So says zq/);
    const folder = folderOf();
    await saveTopics(analysis, folder);
    expect(readFileSync(join(folder, "wenmai.json"), "utf8")).not.toMatch(/\bzq[a-z]+x\b/);
    expect(labelsOf(await loadTopics(folder))).toEqual(
      analysis.topics.map(({ words }) => `On ${words[0].text}`),
    );
  });
});

test.each([
  ['{"name": "Late cards", "description": "They wait."}', { name: "Late cards", description: "They wait." }],
  ['<think>{hm}</think>\n```json\n{"name": "《送餐太慢》"}\n```', { name: "送餐太慢" }],
  ["**Late cards**", { name: "Late cards" }],
  ['{"name": "Jobs in the U.S.", "description": "See http://a.example"}', { name: "Jobs in the U.S." }],
  ['{"name": "Late\\ncards."}', { name: "Late cards" }],
  ['{"name": "=1+cmd"}', undefined],
  ['{"name": "\\u001b[2Jcards"}', undefined],
  ['{"name": "\\u202ecards"}', undefined],
  ['{"name": "[a](b)"}', undefined],
  ['{"name": ["a"]}', undefined],
  ['{"name": "cut sho', undefined],
  ["long ".repeat(20), undefined],
  ["", undefined],
])("the reply %j gives %j", (text, expected) => expect(plainName(nameIn(text))).toEqual(expected));
