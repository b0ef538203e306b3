// Every feature through the library, the command line and HTTP, beside its fastest peer.
// ROWS=embed,match runs only the features whose names start so. SCALE=0.1 shrinks the inputs.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { range } from "../dist/core/arrays.js";
import { startServer } from "../test/server/start.js";
import { featuresOf } from "./interface-features.js";
import { median, nodePeer, peer, printTable, saveJson, scratch, wenmai } from "./support.js";

const SMALL_TRIALS = 3;

const shown = (seconds) => {
  if (seconds === undefined) return "";
  return seconds < 1 ? `${Number((1000 * seconds).toPrecision(2))} ms` : `${seconds.toFixed(1)} s`;
};

async function timed(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** No two inputs share an item, so that no cache has seen what is timed. With no usual size, there is only the smallest. */
function inputsOf({ items, smallest = 1, usual }) {
  const size = Math.max(smallest, Math.round((usual ?? 0) * Number(process.env.SCALE ?? 1)));
  const rest = [...items];
  const take = (count) => {
    if (count > rest.length) throw new Error("The corpus is too small for this scale.");
    return rest.splice(0, count);
  };
  return {
    first: take(smallest),
    warmUp: take(size),
    sizes: [
      range(SMALL_TRIALS).map(() => take(smallest)),
      ...(usual ? [[take(size)], [take(10 * size)]] : []),
    ],
  };
}

/** For each size, the median of its trials. `time` gives the seconds for one input. */
async function timeSizes({ sizes }, time) {
  const medians = [];
  for (const trials of sizes) {
    const times = [];
    for (const input of trials) times.push(await time(input));
    medians.push(median(times));
  }
  return medians;
}

async function timeWarm(inputs, work) {
  for (const input of [inputs.first, inputs.warmUp]) await work(input);
  return timeSizes(inputs, (input) => timed(() => work(input)));
}

function timeProcess([command, ...args]) {
  return timed(() => execFileSync(command, args, { stdio: ["ignore", "ignore", "pipe"] }));
}

async function timeHttp(inputs, { flags = [], send }) {
  const data = scratch("interfaces-jobs");
  rmSync(data, { recursive: true, force: true });
  const server = await startServer(data, flags);
  try {
    const call = async (path, body) => {
      const answer = await server.call(path, body);
      if (answer.status >= 300) throw new Error(`${path}: ${JSON.stringify(answer.body)}`);
      return answer.body;
    };
    return await timeWarm(inputs, (input) => send(call, input));
  } finally {
    await server.stop();
  }
}

/** The peer follows the same steps in a process of its own, and also says when it had its first answer. */
function timePeer(inputs, { python, node, setting = null }) {
  const file = saveJson({ ...inputs, setting });
  const started = Date.now() / 1000;
  const { firstAt, times } = python ? peer("interfaces", "run", python, file) : nodePeer(node, file);
  return { cold: firstAt - started, warm: times.map(median) };
}

async function rowsOf(name, feature) {
  const inputs = inputsOf(feature);
  const library = await timeWarm(inputs, feature.library);
  const cli = await timeSizes(inputs, (input) =>
    timeProcess([...wenmai, ...feature.cli(saveJson(input), input)]),
  );
  const http = feature.http && (await timeHttp(inputs, feature.http));
  const rival = feature.peer && timePeer(inputs, feature.peer);
  return inputs.sizes.map(([{ length }], at) => [
    at === 0 ? name : "",
    `${length.toLocaleString("en")} ${feature.unit}${length === 1 ? "" : "s"}`,
    ...[library[at], http?.[at], cli[at]].map(shown),
    rival ? shown(rival.warm[at]) + (at === 0 ? `: ${feature.peer.name}` : "") : "",
    rival ? `${Number((rival.warm[at] / library[at]).toPrecision(2))}x` : "",
    at === 0 ? shown(rival?.cold) : "",
  ]);
}

export default async function interfaces(pathOf) {
  process.env.WENMAI_CACHE = scratch("interfaces-cache");
  rmSync(process.env.WENMAI_CACHE, { recursive: true, force: true });
  const features = Object.entries(featuresOf(pathOf));
  const wanted = process.env.ROWS?.split(",") ?? [""];
  const chosen = features.filter(([name]) => wanted.some((start) => name.startsWith(start)));
  if (chosen.length === 0)
    throw new Error(`ROWS must name some of: ${features.map(([name]) => name).join("; ")}`);

  const rows = [];
  for (const [name, prepare] of chosen) {
    const seconds = await timed(async () => rows.push(...(await rowsOf(name, await prepare()))));
    console.error(`Measured ${name} in ${shown(seconds)}`);
  }
  printTable(
    [
      "Feature",
      "Input",
      "Library",
      "HTTP",
      "Command line",
      "Peer",
      "Library's speed-up",
      "Peer, from launch",
    ],
    rows,
  );

  const starts = {
    sizes: [Array(5).fill([process.execPath, "-e", ""]), Array(5).fill([...wenmai, "--help"])],
  };
  const [node, help] = (await timeSizes(starts, timeProcess)).map(shown);
  console.log(`\n\`wenmai --help\`: ${help}, of which Node's own start takes ${node}`);
}
