import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { serialize } from "node:v8";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { afterEach, beforeEach, expect, test } from "vitest";
import { VERSION } from "../../src/core/version.ts";
import { Coordinator } from "../../src/queue/coordinator.ts";
import { failureFrom } from "../../src/queue/failure.ts";
import { parcelOf } from "../../src/queue/models.ts";
import { inputsKey, QUEUE } from "../../src/queue/protocol.ts";
import { download, upload } from "../../src/queue/transfer.ts";
import { alteredModel, tinyModel } from "../support/checkpoints.ts";
import { jsonLines, workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";
import { mockModelServer } from "../support/model-server.ts";
import { background, until } from "../support/processes.ts";
import { freePort, PASSWORD, startServer } from "./server.ts";

const { folder, wenmai, write } = workspace();
const processes = background();
const records = themedTexts(6000).map((text, at) => ({ id: `d${at}`, text }));
const input = write("texts.jsonl", jsonLines(records));
const job = ["keywords", "--top", "2", "--format", "jsonl"];
const expected = wenmai([...job, input]).stdout;
let [server, redis, queue, workers] = [];

beforeEach(async () => {
  server = await startServer(processes.start);
  redis = new Redis(server.url, { maxRetriesPerRequest: null }).on("error", () => {});
  queue = new Queue(QUEUE, { connection: redis }).on("error", () => {});
  workers = [];
});
afterEach(async () => {
  redis.disconnect();
  await Promise.all([server, ...workers].map((each) => each.kill()));
});

const onQueue = (...args) => processes.wenmai(folder, [...args, "--queue", server.url], { TMPDIR: folder });
function startWorker() {
  workers.push(onQueue("worker", "--threads", "1"));
  return workers.at(-1);
}
const finished = { status: 0, stdout: expected };

test("the batches of a worker that is killed go to another", async () => {
  const [worker, coordinator] = [startWorker(), onQueue(...job, input)];
  await until(async () => (await queue.getActiveCount()) > 0);
  await worker.kill();
  expect(await queue.getActiveCount()).toBeGreaterThan(0);
  startWorker();
  expect(await coordinator.ended).toMatchObject(finished);
});

test("a coordinator whose last worker is killed says so", async () => {
  const [worker, coordinator] = [startWorker(), onQueue(...job, input)];
  await until(async () => (await queue.getActiveCount()) > 0);
  await worker.kill();
  coordinator.output.stderr = "";
  await until(() => coordinator.output.stderr.includes("Waiting for a worker"));
  expect(await queue.getActiveCount()).toBeGreaterThan(0);
  await coordinator.kill();
});

test("a server that evicts the model is given up", async () => {
  const [, used] = /used_memory:(\d+)/.exec(await redis.info("memory"));
  await redis.config("SET", "maxmemory-policy", "volatile-lru");
  await redis.config("SET", "maxmemory", Number(used) + 3e6);
  const vectors = Array.from({ length: 30_000 }, (_, word) => `w${word}${" 0.125".repeat(50)}\n`);
  startWorker();
  const { status, stderr } = await onQueue("embed", input, "--encoder", write("words.txt", vectors.join("")))
    .ended;
  expect(status).toBe(2);
  expect(stderr.match(/^error: .*/gm)).toEqual([expect.stringContaining("Raise its maxmemory")]);
});

test("a cluster is refused in one line", async () => {
  const settings = ["--cluster-enabled", "yes", "--dir", folder, "--cluster-port", String(await freePort())];
  const cluster = await startServer(processes.start, undefined, settings);
  for (const args of [["worker"], [...job, input]]) {
    const { status, stderr } = await processes.wenmai(folder, [...args, "--queue", cluster.url]).ended;
    expect(status).toBe(2);
    expect(stderr).toMatch(/^[^\n]*Redis Cluster[^\n]*\n$/);
  }
  await cluster.kill();
});

test("a model server is called by the machine that named it, and by no worker", async () => {
  const { url } = await mockModelServer();
  const { status, stdout } = await onQueue("embed", input, "--encoder", url, "--encoder-model", "m").ended;
  expect([status, stdout.trimEnd().split("\n").length]).toEqual([0, records.length]);
});

test("long documents wait outside the queue", async () => {
  const coordinator = await Coordinator.open(server.url, {});
  let taken = 0;
  async function* batches() {
    for (const task = { text: "a".repeat(30e6) }; ++taken; ) yield { task };
  }
  const first = coordinator.run({ module: "", run: String }, batches()).next();
  const refused = expect(first).rejects.toThrow("closed");
  await until(async () => (await queue.getWaitingCount()) >= 4);
  expect(taken).toBe(4);
  await coordinator.close();
  await refused;
});

test("a server that restarts empty gets the batches and the model again", async () => {
  const embed = ["embed", input, "--encoder", tinyModel("model2vec")];
  const coordinator = onQueue(...embed);
  await until(async () => (await queue.getWaitingCount()) > 1);
  await server.kill();
  server = await startServer(processes.start, server.port);
  startWorker();
  expect(await coordinator.ended).toMatchObject({ status: 0, stdout: wenmai(embed).stdout });
});

test("workers and coordinator outlast a server that restarts in mid-run", async () => {
  const [, coordinator] = [startWorker(), onQueue(...job, "-", "--input-format", "jsonl")];
  coordinator.child.stdin.write(jsonLines(records.slice(0, 5000)));
  await until(() => coordinator.output.stdout !== "");
  await server.kill();
  coordinator.child.stdin.end(jsonLines(records.slice(5000)));
  server = await startServer(processes.start, server.port);
  expect(await coordinator.ended).toMatchObject({
    ...finished,
    stderr: expect.stringContaining("Lost the queue"),
  });
});

test("a coordinator that is killed goes on from its finished batches, and what it left expires", async () => {
  const args = [...job, "-", "--input-format", "jsonl", "--out", "out.jsonl"];
  const first = onQueue(...args);
  first.child.stdin.write(jsonLines(records.slice(0, 5000)));
  await until(() => first.output.stderr.includes("Waiting for a worker"));
  startWorker();
  const journal = join(folder, ".out.jsonl.wenmai-resume");
  // A record may be seen, and cut short, while it is being written.
  const startsWithRecord = (bytes) => bytes.length > 40 && bytes.length >= 40 + bytes.readUInt32LE(32);
  await until(
    () =>
      existsSync(journal) &&
      readdirSync(journal).some((file) => startsWithRecord(readFileSync(join(journal, file)))),
  );
  await first.kill();
  for (const key of await redis.keys("wenmai:*")) expect(await redis.ttl(key)).toBeGreaterThan(0);

  const second = onQueue(...args);
  second.child.stdin.end(jsonLines(records));
  expect(await second.ended).toMatchObject({ status: 0, stderr: expect.stringContaining("Going on") });
  expect(readFileSync(join(folder, "out.jsonl"), "utf8")).toBe(expected);
  expect(existsSync(journal)).toBe(false);
});

test("a batch that always fails is tried three times, and reported with its documents", async () => {
  // This tokenizer knows a word that the weights have no row for.
  const { model } = JSON.parse(readFileSync(join(tinyModel("bert"), "tokenizer.json"), "utf8"));
  const changes = { model: { ...model, vocab: { ...model.vocab, zebra: 99_999 } } };
  alteredModel("bert", join(folder, "faulty"), changes, "tokenizer.json");
  write("zebra.jsonl", jsonLines([...records.slice(0, 2000), { id: "stripes", text: "zebra" }]));
  const worker = startWorker();
  const { status, stderr } = await onQueue("embed", "zebra.jsonl", "--encoder", "./faulty", "--out", "v.npy")
    .ended;
  expect(status).toBe(2);
  expect(stderr).toMatch(/more tokens than its weights.*d1999, stripes\./);
  expect(stderr).not.toContain(" d0,");
  expect(worker.output.stderr.match(/A batch failed/g)).toHaveLength(3);
  expect(existsSync(join(folder, "v.npy"))).toBe(false);
});

test("a worker refuses another version, and any kernel but its own", async () => {
  const ticket = { version: VERSION, run: crypto.randomUUID(), batch: 0, kernel: "extractBatch" };
  await redis.hset(inputsKey(ticket.run), 0, "");
  await queue.addBulk(
    [{ version: "0.0.0" }, { kernel: "../cli/main.js" }].map((change) => ({
      name: "",
      data: { ...ticket, ...change },
    })),
  );
  startWorker();
  await until(async () => (await queue.getFailedCount()) === 2);
  expect(
    (await queue.getFailed()).map(({ failedReason }) => failureFrom(failedReason).message).join(),
  ).toMatch(/(?=.*coordinator 0\.0\.0)(?=.*names no job)/);
});

test("a worker opens no file that a batch names", async () => {
  const ticket = { version: VERSION, run: crypto.randomUUID(), batch: 0, kernel: "summarizeBatch" };
  const settings = { encoder: write("own.txt", "cat 1 2\ndog 3 4\n") };
  await redis.hset(inputsKey(ticket.run), 0, serialize({ parts: [{ title: "", text: "A cat." }], settings }));
  await queue.add("", ticket);
  startWorker();
  await until(async () => (await queue.getFailedCount()) === 1);
  expect(failureFrom((await queue.getFailed())[0].failedReason).message).toContain("did not come with it");
});

test.each(["", "default@"])("REDISCLI_AUTH is the password of redis://%shost", async (user) => {
  const url = `redis://${user}127.0.0.1:${server.port}`;
  const worker = processes.wenmai(folder, ["worker", "--queue", url], {
    REDISCLI_AUTH: PASSWORD,
    TMPDIR: folder,
  });
  workers.push(worker);
  await until(() => worker.output.stderr);
  expect(worker.output.stderr).toContain("Working for the queue");
});

test("a model arrives only if it is the coordinator's, byte for byte", async () => {
  const parcel = await parcelOf({ weights: Float32Array.of(1, 2, 3) });
  await upload(redis, "models", parcel);
  expect(await download(redis, "models", parcel.digest, folder)).toMatchObject({ recipe: parcel.recipe });
  await redis.hset("models", `${parcel.digest}:0:0`, "other weights");
  await expect(download(redis, "models", parcel.digest, folder)).rejects.toThrow("not the one");
});

test("a queue that cannot be used is an error that shows no password", async () => {
  const silent = createServer(() => {}).listen(0, "127.0.0.1");
  await once(silent, "listening");
  const cases = [
    [`redis://:${PASSWORD}@127.0.0.1:${await freePort()}`, "ECONNREFUSED"],
    [`redis://:${PASSWORD}@127.0.0.1:${silent.address().port}`, "does not answer"],
    [`redis://:not-${PASSWORD}@127.0.0.1:${server.port}`, "WRONGPASS"],
    [`redis://127.0.0.1:${server.port}`, "NOAUTH"],
    [`redis://:${PASSWORD}/x@127.0.0.1:${server.port}`, "percent-encoded"],
    [`redis://:${PASSWORD}%@127.0.0.1:${server.port}`, "percent-encoded"],
    // This server has no TLS.
    [`REDISS://:${PASSWORD}@127.0.0.1:${server.port}`, "Cannot reach"],
  ];
  const runs = cases.flatMap(([url, cause]) =>
    [["worker"], [...job, input]].map(async (args) => {
      const { status, stdout, stderr } = await processes.wenmai(folder, [...args, "--queue", url]).ended;
      expect({ status, stdout, stderr }).toEqual({
        status: 2,
        stdout: "",
        stderr: expect.stringContaining(cause),
      });
      expect(stderr).not.toContain(PASSWORD);
    }),
  );
  await Promise.all(runs).finally(() => silent.close());
});
