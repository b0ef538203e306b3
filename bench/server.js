import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { Client, request } from "undici";
import { fitTopics, keywordsOfEach, loadEncoder, topicReport } from "../dist/index.js";
import { startServer } from "../test/server/start.js";
import { printTable, readRecords, scratch, seconds, warm } from "./support.js";

const CLIENTS = 50;
const ENCODER = "sentence-transformers/all-MiniLM-L6-v2";
const FIT_DOCUMENTS = 20_000;

const whole = (value) => Math.round(value).toLocaleString("en");
const repeated = (items, length) => Array.from({ length }, (_, at) => items[at % items.length]);

function latencies(times) {
  const sorted = times.toSorted((a, b) => a - b);
  return [0.5, 0.99, 1].map((share) => `${sorted[Math.ceil(share * sorted.length) - 1].toFixed(1)} ms`);
}

async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { seconds: (performance.now() - start) / 1000, result };
}

/** Clients on a connection each, which send their next request as soon as they have the whole of an answer. */
async function load({ url }, requests, goOn, { clients = CLIENTS, restMs = 0 } = {}) {
  const times = [];
  let [sent, errors] = [0, 0];
  async function work() {
    const client = new Client(url);
    while (goOn(sent)) {
      const start = performance.now();
      const { statusCode, body } = await client.request(requests[sent++ % requests.length]);
      await body.dump({ limit: Number.MAX_SAFE_INTEGER });
      times.push(performance.now() - start);
      if (statusCode !== 200) errors++;
      if (restMs > 0) await setTimeout(restMs);
    }
    await client.close();
  }
  const { seconds } = await timed(() => Promise.all(Array.from({ length: clients }, work)));
  return { rate: sent / seconds, times, errors };
}

const posts = (path, bodies) =>
  bodies.map((body) => ({ path, method: "POST", body: Buffer.from(JSON.stringify(body)) }));

function keywordRequests(documents, size) {
  const bodies = Array.from({ length: Math.floor(documents.length / size) }, (_, at) => ({
    documents: documents.slice(at * size, (at + 1) * size),
  }));
  return posts("/v1/keywords", bodies);
}

/** Of the server and its workers together. */
function megabytes({ pid }) {
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", `${pid}`, "--ppid", `${pid}`], { encoding: "utf8" });
  return sizes
    .trim()
    .split(/\s+/)
    .reduce((sum, size) => sum + size / 1024, 0);
}

async function keywordRows(server, name, documents, total) {
  const many = repeated(documents, total);
  const library = await warm(async () => {
    for await (const _ of keywordsOfEach(many));
  }, 1);
  const rows = [];
  for (const size of [1, 20]) {
    const run = (count) => load(server, keywordRequests(documents, size), (sent) => sent * size < count);
    if (size === 1) await run(total);
    const { rate, times, errors } = await run(total);
    rows.push(rowOf(`Keywords, ${name}`, size, rate * size, total / library.seconds, times, errors));
  }
  return rows;
}

function rowOf(name, size, rate, libraryRate, times, errors) {
  const share = `${whole((100 * rate) / libraryRate)}%`;
  return [name, size, whole(rate), whole(libraryRate), share, ...latencies(times).slice(0, 2), errors];
}

async function embeddingRow(server, texts) {
  const encoder = await loadEncoder(ENCODER);
  const library = await warm(() => encoder.encode(texts), 1);
  const requests = posts(
    "/v1/embeddings",
    texts.map((input) => ({ input, encoding_format: "base64" })),
  );
  await load(server, requests, (sent) => sent < 2 * texts.length);
  const { rate, times, errors } = await load(server, requests, (sent) => sent < texts.length);
  return rowOf("MiniLM vectors of headlines", 1, rate, texts.length / library.seconds, times, errors);
}

/** Polls the health check from the first byte of a job's request to its end, with or without a load beside it. */
async function fitRow(server, body, requests) {
  let isFitting = true;
  const health = load(server, [{ path: "/health", method: "GET" }], () => isFitting, {
    clients: 1,
    restMs: 5,
  });
  const others = requests && load(server, requests, () => isFitting);
  const fit = await timed(async () => {
    // `fetch` would copy the body, and hold up the clients of this process meanwhile.
    const accepted = await request(`${server.url}/v1/jobs`, {
      method: "POST",
      body,
      headers: server.headers,
    });
    return server.until((await accepted.body.json()).id, ["done"]);
  });
  isFitting = false;
  const [{ times, errors }, beside] = await Promise.all([health, others]);
  const name = requests ? `${CLIENTS} clients of keywords` : "Nothing";
  return {
    id: fit.result.id,
    row: [name, seconds(fit.seconds), ...latencies(times), errors + (beside?.errors ?? 0)],
  };
}

async function editRows(server, earlier, last) {
  const steps = [
    ["Rename", "edits", { rename: { 1: "Two" } }],
    ["Merge", "edits", { merge: [[2, 3]] }],
    ["Undo", "undo", {}],
    ...["labelled.xlsx", "report.html", "model.zip"].map((file) => [`Download ${file}`, file]),
    ["Merge in an earlier job, which is read again", "edits", { merge: [[2, 3]] }, earlier],
  ];
  const rows = [];
  for (const [name, path, body, id = last] of steps) {
    const step = await timed(async () => {
      const answer = await server.call(`/v1/jobs/${id}/${path}`, body);
      // The app shows an edit only once it has the page's data.
      return body && answer.status === 200 ? server.call(`/v1/jobs/${id}/view`) : answer;
    });
    if (step.result.status !== 200) throw new Error(step.result.body.error.message);
    rows.push([name, seconds(step.seconds)]);
  }
  return rows;
}

export default async function benchmark(pathOf) {
  const read = (name) => readRecords(pathOf(name)).map(({ title, text }) => ({ title, text }));
  const [chinese, english, news] = ["zh/keywords-csl-test", "en/inspec-test", "en/bbc"].map(read);
  const data = scratch("server");
  rmSync(data, { recursive: true, force: true });
  const server = await startServer(data, ["--encoder", ENCODER]);
  try {
    printTable(
      [
        "Call",
        "Documents a request",
        "Documents a second",
        "Library",
        "Share",
        "Median",
        "99th percentile",
        "Errors",
      ],
      [
        ...(await keywordRows(server, "zh/keywords-csl-test", chinese, 10_000)),
        ...(await keywordRows(server, "en/inspec-test", english, 10_000)),
        await embeddingRow(
          server,
          news.map(({ title }) => title),
        ),
      ],
    );

    const requests = keywordRequests(
      chinese.flatMap((each, at) => [each, english[at % english.length]]),
      1,
    );
    const sizes = [];
    for (let round = 0; round < 5; round++) {
      const { errors } = await load(server, requests, (sent) => sent < 15_000);
      sizes.push([whole(15_000 * (round + 1)), `${whole(megabytes(server))} MB`, errors]);
    }
    printTable(["After more requests", "Memory of all processes", "Errors"], sizes);

    const documents = [...read("en/20ng"), ...news].slice(0, FIT_DOCUMENTS);
    const body = Buffer.from(JSON.stringify({ documents }));
    await server.call("/health");
    const fits = [await fitRow(server, body), await fitRow(server, body, requests)];
    printTable(
      [
        `Beside a fit of ${whole(FIT_DOCUMENTS)}`,
        "Request to report",
        "Health: median",
        "99th percentile",
        "Slowest",
        "Errors",
      ],
      fits.map(({ row }) => row),
    );
    const library = await timed(async () => topicReport(await fitTopics(documents)));
    printTable(
      ["On that job", "Takes"],
      [
        ["The library's first fit and report", seconds(library.seconds)],
        ...(await editRows(server, fits[0].id, fits[1].id)),
      ],
    );
  } finally {
    await server.stop();
  }
}
