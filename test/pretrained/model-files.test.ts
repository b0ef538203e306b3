import { execFile } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { connect } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { promisify } from "node:util";
import { zipSync } from "fflate";
import { describe, expect, test, vi } from "vitest";
import type { Progress, RunOptions } from "../../src/core/run.ts";
import { hubSettings } from "../../src/models/hub/settings.ts";
import { openModel } from "../../src/models/model-files.ts";
import { expectRefusal, fileOf, folderOf } from "../io/support.ts";
import { COMMIT, mockHub, type Sender, sendRest, serve, WEIGHTS, WEIGHTS_ETAG } from "./mock-hub.ts";

async function expectWeights(run?: RunOptions): Promise<void> {
  const path = await (await openModel("org/model", run)).find("model.safetensors");
  expect(readFileSync(path as string).equals(WEIGHTS)).toBe(true);
}

const breakAfter =
  (count: number): Sender =>
  (response, start) => {
    response.writeHead(start ? 206 : 200).write(WEIGHTS.subarray(start, start + count));
    setTimeout(() => response.destroy(), 100);
  };

describe("a folder", () => {
  test("gives its files", async () => {
    const folder = folderOf({ "a/b.json": "\ufeff[1]", "bad.json": "{" });
    const { find, json } = await openModel(folder);
    expect(await find("./a/b.json")).toBe(join(folder, "a/b.json"));
    expect(await json("a/b.json")).toEqual([1]);
    expect([await find("a"), await json("none.json")]).toEqual([undefined, undefined]);
    await expectRefusal(json("bad.json"), /bad\.json is not valid JSON/);
  });

  test.each(["../x", "a/../../x", "/x", "..\\x", "C:x", "a\0", ""])("cannot name %j", async (file) => {
    await expectRefusal((await openModel(folderOf())).find(file), /outside its folder/);
  });

  test("is not a file", () => expectRefusal(openModel(fileOf("config.json", "{}")), /Name the folder/));
});

describe("a zip", () => {
  const zipOf = (files) =>
    zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])), {
      level: 0,
    });

  test.each(["", "my model/"])("gives the files of the model in %j", async (root) => {
    const zip = zipOf({ [`${root}base/wenmai.json`]: "2", [`${root}wenmai.json`]: "1" });
    const { json } = await openModel(fileOf("model.zip", zip));
    expect([await json("wenmai.json"), await json("base/wenmai.json")]).toEqual([1, 2]);
  });

  test("that is damaged, cut short or of something else is refused", async () => {
    const zip = Buffer.from(zipOf({ "wenmai.json": '"whole"' }));
    const damaged = Buffer.from(zip.toString("latin1").replace("whole", "wrong"), "latin1");
    await expectRefusal(openModel(fileOf("model.zip", damaged)), /Cannot unpack/);
    await expectRefusal(openModel(fileOf("model.zip", zip.subarray(0, 60))), /Cannot unpack/);
    await expectRefusal(openModel(fileOf("texts.zip", zipOf({ "a.txt": "" }))), /not a model/);
  });
});

describe("the hub", () => {
  test.each(["./x", "/no/x", "x.vec", "org/x.txt", "x.bin", "a/b/c", "org/", "", "org/model@../x"])(
    "is not asked about the path %j",
    async (name) => {
      const { hub } = await mockHub();
      await expectRefusal(openModel(name), /no such file/);
      expect(hub.requests).toHaveLength(0);
    },
  );

  test("fills Python's cache layout, and is then left alone", async () => {
    const { hub, folder } = await mockHub();
    const progress: Progress[] = [];
    const use = async () => {
      const { json } = await openModel("org/model");
      await expectWeights({ onProgress: (step) => progress.push(step) });
      return [await json("config.json"), await json("1_Pooling/config.json"), await json("none.json")];
    };
    expect(await use()).toEqual([{ size: 8 }, {}, undefined]);
    expect(progress.at(-1)).toEqual({
      stage: "Downloading model.safetensors",
      done: 300_000,
      total: 300_000,
    });
    expect(readFileSync(`${folder}/refs/main`, "utf8")).toBe(COMMIT);
    expect(readlinkSync(`${folder}/snapshots/${COMMIT}/model.safetensors`)).toBe(
      `../../blobs/${WEIGHTS_ETAG}`,
    );
    expect(existsSync(`${folder}/.no_exist/${COMMIT}/none.json`)).toBe(true);

    hub.requests.length = 0;
    expect(await use()).toEqual([{ size: 8 }, {}, undefined]);
    expect(hub.requests).toHaveLength(0);
  });

  test.each(["refs/pr/1", COMMIT])("serves the revision %s", async (revision) => {
    await mockHub();
    expect(await (await openModel(`org/model@${revision}`)).json("config.json")).toEqual({ size: 8 });
  });

  test.each([
    ["org/typo", /neither a folder nor a model.*HF_TOKEN/],
    ["org/model@v9", /org\/model@v9 is neither/],
    ["org/gated", /gated\. Accept its terms/],
    ["org/busy", /status 503.*Try again/],
    ["org/portal", /does not answer as a model hub/],
  ])("explains %s", async (name, message) => {
    await mockHub();
    await expectRefusal(openModel(name), message);
  });

  test("may name a commit by its SHA-256", async () => {
    const commit = "c0ffee".padEnd(64, "0");
    const { folder } = await mockHub(commit);
    await expectWeights();
    expect(readdirSync(`${folder}/snapshots`)).toEqual([commit]);
  });

  test("alone can say that a file is absent", async () => {
    const { control, folder } = await mockHub();
    const find = async () => (await openModel("org/model")).find("1_Pooling/config.json");
    const bare404 = (response) => response.writeHead(404).end();
    await openModel("org/model");
    control.faults.push(bare404, bare404);
    expect(await find()).toBeUndefined();
    expect(existsSync(`${folder}/.no_exist`)).toBe(false);
    control.faults.push(bare404);
    expect(await find()).toBeDefined();
  });

  test.each([
    ["a 429", (response) => response.writeHead(429, { "retry-after": "0.3" }).end()],
    ["a 503", (response) => response.writeHead(503).end()],
    ["a reset", (response) => response.socket.resetAndDestroy()],
  ])("is asked again after %s", async (_, fault) => {
    const { control } = await mockHub();
    control.faults.push(fault);
    await expectWeights();
    expect(control.faults).toEqual([]);
  });

  test("gives a public model to someone whose token has expired", async () => {
    await mockHub();
    vi.stubEnv("HF_TOKEN", "expired");
    const notes: string[] = [];
    await expectWeights({ onNote: (note) => notes.push(note) });
    expect(notes).toEqual([expect.stringMatching(/token.*expired/)]);
    await expectRefusal(openModel("org/private"), /Renew HF_TOKEN/);
  });

  test("is not needed for a model that Python has downloaded", async () => {
    const { hub, folder } = await mockHub();
    const snapshot = `${folder}/snapshots/${COMMIT}`;
    for (const made of [snapshot, `${folder}/refs`]) mkdirSync(made, { recursive: true });
    writeFileSync(`${folder}/refs/main`, COMMIT);
    for (const file of ["config.json", "model.safetensors"]) writeFileSync(`${snapshot}/${file}`, "{}");
    vi.stubEnv("HF_HUB_OFFLINE", "1");
    expect(await (await openModel("org/model")).find("modules.json")).toBeUndefined();

    // This file shows that the model has modules, and that the download is not whole.
    writeFileSync(`${snapshot}/sentence_bert_config.json`, "{}");
    await expectRefusal((await openModel("org/model")).find("modules.json"), /not wholly in/);
    expect(hub.requests).toHaveLength(0);
  });

  test("alone gets the token", async () => {
    const { hub, store } = await mockHub();
    vi.stubEnv("HF_TOKEN", "example");
    await expectWeights();
    expect(new Set(hub.requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set(["Bearer example"]),
    );
    expect(store.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });

  test("is reached through a proxy, unless NO_PROXY names it", async () => {
    const { hub } = await mockHub();
    const proxy = await serve(() => {});
    let tunnels = 0;
    proxy.server.on("connect", (_, socket) => {
      tunnels++;
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      pipeline(socket, connect(Number(new URL(hub.url).port), "127.0.0.1"), socket, () => {});
    });
    vi.stubEnv("HTTP_PROXY", proxy.url);
    vi.stubEnv("NO_PROXY", "127.0.0.1");
    await openModel("org/model@refs/pr/1");
    expect(tunnels).toBe(0);
    vi.stubEnv("NO_PROXY", undefined);
    await openModel("org/model");
    expect(tunnels).toBeGreaterThan(0);
  });

  test.each([
    ["down", /Cannot reach http:\/\/127.*HF_ENDPOINT/],
    ["forbidden", /HF_HUB_OFFLINE forbids/],
  ])("when %s, leaves a cached model usable", async (state, message) => {
    const { hub } = await mockHub();
    await expectWeights();
    if (state === "down") hub.stop();
    else vi.stubEnv("HF_HUB_OFFLINE", "1");
    hub.requests.length = 0;
    const { find } = await openModel("org/model");
    expect(await find("tokenizer_config.json")).toBeUndefined();
    await expectRefusal(find("1_Pooling/config.json"), message);
    await expectRefusal(openModel("org/other"), message);
    expect(hub.requests).toHaveLength(0);
  });
});

describe("a download", () => {
  test("survives a broken connection", async () => {
    const { store, control } = await mockHub();
    control.send = breakAfter(200_000);
    await expectWeights();
    expect(store.requests.at(-1)?.headers.range).toMatch(/^bytes=[1-9]/);
  });

  test("that keeps breaking goes on for as long as it advances", async () => {
    const { store, control } = await mockHub();
    control.send = breakAfter(30_000);
    await expectWeights();
    expect(store.requests).toHaveLength(10);
  });

  test("that gets no further is reported, and resumed by the next run", async () => {
    const { store, control } = await mockHub();
    control.send = (response, start) => breakAfter(start ? 0 : 5000)(response, start);
    await expectRefusal(expectWeights(), /cut short.*resume/);
    control.send = sendRest;
    await expectWeights();
    expect(store.requests.at(-1)?.headers.range).toBe("bytes=5000-");
  });

  test("that stalls is given up", async () => {
    const { control } = await mockHub();
    vi.stubEnv("HF_HUB_DOWNLOAD_TIMEOUT", "1");
    control.send = () => {};
    await expectRefusal(expectWeights(), /Cannot reach.*Timeout/);
  });

  test.each<[string, Sender]>([
    ["what was left is wrong", sendRest],
    ["the server ignores ranges", (response) => sendRest(response, 0)],
  ])("starts over if %s", async (_, send) => {
    const { control, folder } = await mockHub();
    mkdirSync(`${folder}/blobs`, { recursive: true });
    writeFileSync(`${folder}/blobs/${WEIGHTS_ETAG}.wenmai.incomplete`, "wrong");
    control.send = send;
    await expectWeights();
  });

  test.each([0, 1000])("with other content and %i bytes too many is deleted", async (extra) => {
    const { control, folder } = await mockHub();
    control.send = (response) => response.end(Buffer.alloc(WEIGHTS.length + extra));
    await expectRefusal(expectWeights(), /does not match its checksum/);
    expect(readdirSync(`${folder}/blobs`)).toEqual([]);
  });

  test("stops on a signal and frees its lock", async () => {
    const { control } = await mockHub();
    control.send = (response) => response.write(WEIGHTS.subarray(0, 1000));
    const stop = new AbortController();
    const stopped = expectWeights({ signal: stop.signal, onProgress: () => stop.abort() });
    await expect(stopped).rejects.toMatchObject({ name: "AbortError" });
    control.send = sendRest;
    await expectWeights({ signal: AbortSignal.timeout(5000) });
  });

  test("takes over a dead process's lock", async () => {
    const { folder } = await mockHub();
    const lock = join(folder, `../.locks/models--org--model/${WEIGHTS_ETAG}.wenmai.lock`);
    mkdirSync(lock, { recursive: true });
    utimesSync(lock, 0, 0);
    await expectWeights();
    expect(existsSync(lock)).toBe(false);
  });

  test("is made once for two processes", async () => {
    const { hub, store, control } = await mockHub();
    const asked = () =>
      hub.requests.filter(({ method, url }) => method === "HEAD" && url?.endsWith("safetensors"));
    control.send = async (response, start) => {
      await vi.waitUntil(() => asked().length === 2, 30_000);
      sendRest(response, start);
    };
    const source = new URL("../../src/models/model-files.ts", import.meta.url);
    const script = `import("${source}").then((m) => m.openModel("org/model")).then((f) => f.find("model.safetensors"))`;
    await Promise.all(
      [0, 1].map(() => promisify(execFile)(process.execPath, ["--import", "tsx", "-e", script])),
    );
    await expectWeights();
    expect(store.requests).toHaveLength(1);
  });
});

test.each([
  [{}, join(homedir(), ".cache/huggingface/hub")],
  [{ XDG_CACHE_HOME: "/x" }, "/x/huggingface/hub"],
  [{ XDG_CACHE_HOME: "/x", HF_HOME: "~/h" }, join(homedir(), "h/hub")],
  [{ HF_HOME: "/h", HF_HUB_CACHE: "/c" }, "/c"],
])("finds the cache from %j", (env, cache) => expect(hubSettings(env).cache).toBe(cache));

test("refuses an endpoint that is no address", () => {
  expect(() => hubSettings({ HF_ENDPOINT: "hf-mirror.com" })).toThrow(/not a web address/);
});
