import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

// Peers bring a newer ONNX Runtime, which uploads usage data unless told not to.
process.env.ORT_DISABLE_TELEMETRY = "1";
process.env.ONNXRUNTIME_NODE_INSTALL = "skip";
process.env.PYTHONWARNINGS = "ignore";
process.env.HF_HUB_DISABLE_PROGRESS_BARS = "1";
process.env.TQDM_DISABLE = "1";

const here = (path) => join(import.meta.dirname, path);
const python = here(".venv/bin/python");
const run = (command, args, options) =>
  execFileSync(command, args, {
    stdio: ["pipe", "pipe", "inherit"],
    maxBuffer: 2 ** 30,
    ...options,
  }).toString();

/** The command that runs wenmai. */
export const wenmai = [process.execPath, here("../bin/wenmai.js")];

export function installPeers() {
  mkdirSync(here("out"), { recursive: true });
  if (!existsSync(python)) run("python3", ["-m", "venv", here(".venv")]);
  run(python, ["-m", "pip", "install", "-q", "-r", here("requirements.txt")]);
  // nodejieba needs its install script, to compile.
  const env = { ...process.env, npm_config_build_from_source: "true" };
  run("npm", ["install", "--no-package-lock", "--ignore-scripts=false"], { cwd: here("."), env });
}

export const scratch = (name) => here(`out/${name}`);

/** Writes a value for a peer or a command to read, and returns the file's path. */
export function saveJson(value, name = "handover") {
  writeFileSync(scratch(`${name}.json`), JSON.stringify(value));
  return scratch(`${name}.json`);
}

export function readRecords(path) {
  return gunzipSync(readFileSync(path)).toString().trimEnd().split("\n").map(JSON.parse);
}

/** The command that calls a function of a script in peers/. */
export const peerCommand = (script, name, ...args) => [python, here(`peers/${script}.py`), name, ...args];

/** Calls a function of a script in peers/, and returns what it returns. */
export function peer(...call) {
  const [command, ...args] = peerCommand(...call);
  return JSON.parse(run(command, args).trimEnd().split("\n").at(-1));
}

/** Runs a script of peers/ in a Node process of its own, and returns what it prints as JSON. */
export const nodePeer = (script, ...args) =>
  JSON.parse(run(process.execPath, [here(`peers/${script}.js`), ...args]));

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median seconds of some calls after one to warm up, and the last result. */
export async function warm(work, runs = 3) {
  let result = await work();
  const times = [];
  for (let i = 0; i < runs; i++) {
    const start = performance.now();
    result = await work();
    times.push((performance.now() - start) / 1000);
  }
  return { seconds: median(times), result };
}

/** The median seconds and peak megabytes of a whole process. */
export function wholeProcess(command, runs = 3) {
  const measures = Array.from({ length: runs }, () => peer("harness", "measure", ...command));
  return {
    seconds: median(measures.map((m) => m.seconds)),
    megabytes: median(measures.map((m) => m.megabytes)),
  };
}

export function printTable(headings, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  console.log(["", line(headings), line(headings.map(() => "---")), ...rows.map(line)].join("\n"));
}

export const seconds = (value) => `${value.toFixed(2)} s`;
export const ratio = (value) => `${value.toFixed(1)}x`;
