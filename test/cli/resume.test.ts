import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { onThreads } from "../../src/compute/stream.ts";
import { range } from "../../src/core/arrays.ts";
import { loadEncoder } from "../../src/index.ts";
import { Journal } from "../../src/queue/journal.ts";
import { collect } from "../../src/text/corpus/batches.ts";
import { jsonLines, workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";
import { background, until } from "../support/processes.ts";

const { folder, wenmai, write } = workspace();
const processes = background();
afterEach(() => vi.restoreAllMocks());

/** Runs six slow batches through a journal, and returns the numbers of those that had to be done. */
async function batchesDone(name, change = () => ({})) {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  const done = [];
  function square({ number }) {
    now += 2000;
    done.push(number);
    return Float32Array.of(number ** 2);
  }
  async function* stream() {
    for (const number of range(6)) yield { task: { number, ...change(number) } };
  }
  const results = await collect(
    new Journal(join(folder, name), onThreads).run({ run: square }, stream(), { threads: 1 }),
  );
  expect(results.map(([, [value]]) => value)).toEqual([0, 1, 4, 9, 16, 25]);
  return done;
}

test("finished batches are reused up to the first whose input differs, at any number of threads", async () => {
  expect(await batchesDone("input")).toEqual(range(6));
  expect(await batchesDone("input", () => ({ threads: 3 }))).toEqual([]);
  expect(await batchesDone("input", (number) => (number === 4 ? { text: "new" } : {}))).toEqual([4, 5]);
  expect(await batchesDone("input", () => ({ options: new Map([["top", 1]]) }))).toEqual(range(6));
  expect(await batchesDone("input", () => ({ options: new Map([["top", 2]]) }))).toEqual(range(6));
});

test("a model is known by its content, not its name", async () => {
  const doneWith = async (name, content) => {
    const model = await loadEncoder(join(folder, write(name, content)));
    return batchesDone("model", () => ({ model }));
  };
  await doneWith("a.txt", "cat 1 2\ndog 3 4\n");
  expect(await doneWith("b.txt", "cat 1 2\ndog 3 4\n")).toEqual([]);
  expect(await doneWith("b.txt", "cat 1 2\ndog 3 5\n")).toEqual(range(6));
});

test("a model from a pipe is never taken for an earlier one", async () => {
  const pipe = join(folder, "pipe");
  execFileSync("mkfifo", [pipe]);
  const doneWith = async (model) => batchesDone("piped", () => ({ model }));
  await doneWith(await loadEncoder(join(folder, write("c.txt", "cat 1 2\ndog 3 4\n"))));
  for (const content of ["cat 1 2\ndog 3 5\n", "cat 1 2\ndog 3 6\n"]) {
    const [model] = await Promise.all([loadEncoder(pipe), writeFile(pipe, content)]);
    expect(await doneWith(model)).toEqual(range(6));
  }
});

test("a torn or damaged record is done again", async () => {
  await batchesDone("torn");
  const file = join(folder, "torn", "square-0");
  truncateSync(file, statSync(file).size - 1);
  expect(await batchesDone("torn")).toEqual([5]);
  const bytes = readFileSync(file);
  bytes[bytes.length / 2 - 1] ^= 1;
  writeFileSync(file, bytes);
  expect(await batchesDone("torn")).toEqual([2, 3, 4, 5]);
});

test("a run goes on where its journal cannot be written", async () => {
  write("taken", "");
  expect(await batchesDone("taken")).toEqual(range(6));
});

test("a command succeeds where there can be no cache folder", async () => {
  const args = ["keywords", write("one.txt", "Cats chase mice.")];
  const { ended } = processes.wenmai(folder, args, { WENMAI_CACHE: join(folder, "one.txt") });
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
});

test("only wenmai's own old folders are cleared from the cache", () => {
  const parent = join(folder, ".cache", "resume");
  const [old, recent] = ["a".repeat(32), "b".repeat(32)];
  for (const name of [old, recent, "cv"]) mkdirSync(join(parent, name), { recursive: true });
  for (const name of [old, "cv"]) utimesSync(join(parent, name), 0, 0);
  expect(wenmai(["keywords", write("one.txt", "Cats chase mice."), "--out", "one.json"]).status).toBe(0);
  expect(readdirSync(parent).sort()).toEqual([recent, "cv"]);
});

test("an interrupted command goes on from private state, which it then removes", async () => {
  const records = themedTexts(4000).map((text) => ({ text }));
  const args = ["summarize", "-", "--input-format", "jsonl", "--threads", "1", "--out", "out.jsonl"];
  const journal = join(folder, ".out.jsonl.wenmai-resume");
  const first = processes.wenmai(folder, args);
  let sent = 0;
  // Fed slowly, so that the run counts as long.
  await until(() => {
    first.child.stdin.write(jsonLines(range(10).map((at) => records[(sent + at) % records.length])));
    sent += 10;
    return existsSync(journal);
  });
  expect(await first.kill("SIGINT")).toMatchObject({
    status: 130,
    stderr: expect.stringContaining("will go on"),
  });
  expect(statSync(journal).mode & 0o077).toBe(0);
  expect(existsSync(join(folder, "out.jsonl"))).toBe(false);

  expect(wenmai(args, jsonLines(records))).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("Going on"),
  });
  expect(existsSync(journal)).toBe(false);
  const whole = wenmai(
    ["summarize", "-", "--input-format", "jsonl", "--format", "jsonl"],
    jsonLines(records),
  );
  expect(readFileSync(join(folder, "out.jsonl"), "utf8")).toBe(whole.stdout);
});
