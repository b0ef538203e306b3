import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { shortCorpus } from "./large-corpora.js";
import { MINILM, staticModel } from "./scale.js";
import { printTable, scratch, seconds, wenmai } from "./support.js";

const [node, main] = wenmai;

/** Starts a program, and waits until it has written `ready`. */
async function start(program, args, ready) {
  const child = spawn(program, args);
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (text) => String(text).includes(ready) && resolve());
    child.on("error", reject).on("close", () => reject(new Error(`${program} ended.`)));
  });
  return child;
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** Reports the process's own processor time as it exits. */
const REPORT = `data:text/javascript,import{isMainThread as m}from"node:worker_threads";if(m)process.on("exit",()=>{const{user,system}=process.cpuUsage();console.log((user+system)/1e6)})`;

async function timed(args) {
  const begun = performance.now();
  const child = spawn(node, ["--import", REPORT, main, ...args], { stdio: ["ignore", "pipe", "inherit"] });
  const [[report], [status]] = await Promise.all([once(child.stdout, "data"), once(child, "close")]);
  if (status !== 0) throw new Error(`wenmai ${args[0]} failed.`);
  return { wall: (performance.now() - begun) / 1000, processor: Number(report) };
}

/** The server, a worker and the coordinator all share this machine's cores, so the difference is what the queue costs. */
export default async function queue(pathOf) {
  const corpus = (size) => shortCorpus(pathOf, "en", size);
  const model = scratch("queue-topics");
  rmSync(model, { recursive: true, force: true });
  await timed(["topics", await corpus(20_000), "--save", model, "--out", scratch("queue.jsonl")]);
  const jobs = [
    ["keywords", 100_000, ["keywords"], "jsonl"],
    ["summarize", 100_000, ["summarize"], "jsonl"],
    ["assign", 200_000, ["assign", model], "jsonl"],
    ["embed, static", 200_000, ["embed", "--encoder", staticModel()], "npy"],
    ["embed, MiniLM", 5000, ["embed", "--encoder", MINILM, "--no-cache"], "npy"],
    ["topics", 200_000, ["topics"], "jsonl"],
  ];

  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const server = await start(
    "redis-server",
    ["--port", port, "--bind", "127.0.0.1", "--save", ""],
    "Ready to accept",
  );
  const worker = await start(node, [main, "worker", "--queue", url], "Working for");
  const rows = [];
  try {
    for (const [name, size, command, extension] of jobs) {
      const [here, there] = ["local", "queued"].map((place) => scratch(`${place}.${extension}`));
      const args = [...command, await corpus(size), "--out"];
      const local = await timed([...args, here]);
      const queued = await timed([...args, there, "--queue", url]);
      const each = (time) => `${((1e6 * time) / size).toFixed(0)} µs`;
      rows.push([
        name,
        size.toLocaleString("en"),
        seconds(local.wall),
        seconds(queued.wall),
        each(local.processor),
        each(queued.processor),
        readFileSync(here).equals(readFileSync(there)) ? "yes" : "NO",
      ]);
    }
  } finally {
    await once(worker.kill() && worker, "close");
    server.kill();
  }
  printTable(
    [
      "Job",
      "Documents",
      "Local",
      "On the queue",
      "Processor time a document",
      "Of the coordinator alone",
      "Same bytes",
    ],
    rows,
  );
}
