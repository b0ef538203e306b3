import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { unitRows, valuesOf } from "../dist/core/vectors.js";
import { fitLsa, loadEncoder, nearestNeighbours, readVectors } from "../dist/index.js";
import { writeVectors } from "../dist/io/npy.js";
import { corpusFile, realSentences, shortCorpus } from "./large-corpora.js";
import * as bench from "./support.js";
import { score } from "./topic-quality.js";

const { peer, printTable, ratio, readRecords, scratch, seconds, wenmai, wholeProcess } = bench;

export const MINILM = "sentence-transformers/all-MiniLM-L6-v2";
const count = (number) => number.toLocaleString("en");
const cellsOf = ({ seconds: time, megabytes, ami, topics }) => [
  seconds(time),
  `${megabytes} MB`,
  ami.toFixed(3),
  topics,
];

function ourTopics(path) {
  const out = scratch("topics.json");
  const measures = wholeProcess([...wenmai, "topics", path, "--out", out], 1);
  return { ...measures, ...score(path, JSON.parse(readFileSync(out))) };
}

export async function growth(pathOf) {
  const rows = [];
  for (const language of ["en", "zh"]) {
    const times = new Map();
    for (const size of [20_000, 100_000, 200_000, 1_000_000]) {
      const ours = ourTopics(await shortCorpus(pathOf, language, size));
      times.set(size, ours.seconds);
      rows.push([
        language,
        count(size),
        ...cellsOf(ours),
        times.has(size / 10) ? ratio(ours.seconds / times.get(size / 10)) : "",
      ]);
    }
  }
  printTable(["Language", "Documents", "Time", "Memory", "AMI", "Topics", "Against a tenth as many"], rows);
}

export async function besideBertopic(pathOf) {
  const [path, labels] = [await shortCorpus(pathOf, "en", 200_000), scratch("bertopic-labels.json")];
  const ours = ourTopics(path);
  const measures = wholeProcess(bench.peerCommand("scale", "bertopic_labels", path, labels), 1);
  const theirs = { ...measures, ...peer("topics", "score_file", path, labels) };
  printTable(
    ["200,000 English documents", "Time", "Memory", "AMI", "Topics", "Speed-up"],
    [
      ["wenmai", ...cellsOf(ours), ratio(theirs.seconds / ours.seconds)],
      ["BERTopic", ...cellsOf(theirs), ""],
    ],
  );
}

const ENCODINGS = {
  lsa64: async (texts) =>
    (await fitLsa(texts.slice(0, 200_000), { dimensions: 64, minDocuments: 2 })).vectors,
  minilm: async (texts) => (await loadEncoder(MINILM)).encode(texts.slice(0, 100_000)),
};
const K = 15;
const CHECKED_EVERY = 97;

export async function neighbours(pathOf) {
  const rows = [];
  for (const [name, encode] of Object.entries(ENCODINGS)) {
    const [stored, npy] = [scratch(`sentences-${name}.npy`), scratch("searched.npy")];
    if (!existsSync(stored)) await writeVectors([await encode(realSentences(pathOf))], stored);
    const all = await readVectors(stored);
    const known = [...Array(all.rows).keys()].filter((row) => valuesOf(all, row).some(Boolean));
    for (const size of [25_000, known.length]) {
      const vectors = unitRows(all, known.slice(0, size));
      await writeVectors([vectors], npy);
      // A neighbour counts if it is as near as the true fifteenth, since ties have no one answer.
      const floors = peer("scale", "exact_neighbours", npy, CHECKED_EVERY, K);
      const recall = (cosinesOf) =>
        floors.flatMap((floor, at) => [...cosinesOf(at)].filter((cosine) => cosine > floor - 1e-5)).length /
        floors.length /
        K;
      const timed = async (exact) => {
        const start = performance.now();
        const { similarities } = await nearestNeighbours(vectors, { k: K, exact });
        const rowAt = (at) => similarities.subarray(at * CHECKED_EVERY * K).subarray(0, K);
        return `${seconds((performance.now() - start) / 1000)}, ${recall(rowAt).toFixed(3)}`;
      };
      const theirs = size > 25_000 && peer("scale", "nn_descent", npy, CHECKED_EVERY, K);
      rows.push([
        `${name}, ${count(size)}`,
        await timed(false),
        await timed(true),
        theirs ? `${seconds(theirs.seconds)}, ${recall((at) => theirs.cosines[at]).toFixed(3)}` : "",
      ]);
    }
  }
  printTable(["Vectors", "Cells: time, recall", "All pairs", "pynndescent"], rows);
}

/** A static encoder, distilled from MiniLM. */
export function staticModel() {
  const [folder, [node, main]] = [scratch("static-minilm"), wenmai];
  if (!existsSync(folder))
    execFileSync(node, [main, "train", "static", "--encoder", MINILM, "--out", folder]);
  return folder;
}

/** Posts without end. Each has a word of its own, so that the vocabulary never stops growing, and a large column. */
function* endlessPosts(pathOf) {
  const posts = readRecords(pathOf("en/20ng"));
  for (let id = 0; ; id++) {
    const { text } = posts[id % posts.length];
    yield { id: `post-number-${id}`, text: `${text} w${id.toString(36)}`, raw: text.repeat(3) };
  }
}

export async function flatMemory(pathOf) {
  const commands = {
    keywords: ["--out", scratch("flat.jsonl")],
    embed: ["--encoder", staticModel(), "--out", scratch("flat.npy")],
  };
  const rows = [];
  for (const limit of [2e8, 2e9]) {
    const path = await corpusFile(`posts-${limit}.jsonl`, endlessPosts(pathOf), (_, bytes) => bytes >= limit);
    const peaks = Object.entries(commands).map(([name, flags]) => {
      const { megabytes } = wholeProcess([...wenmai, name, path, ...flags], 1);
      rmSync(flags.at(-1));
      return `${megabytes} MB`;
    });
    rows.push([`${(statSync(path).size / 1e9).toFixed(1)} GB`, ...peaks]);
  }
  printTable(["File", "`keywords`", "`embed`, static"], rows);
}

export default async function scale(pathOf) {
  for (const part of [growth, besideBertopic, neighbours, flatMemory]) await part(pathOf);
}
