import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gunzipSync } from "node:zlib";

const FOLDER = process.env.WENMAI_DATA ?? resolve(import.meta.dirname, "../../../shared/data");

export function readSet(name) {
  const path = resolve(FOLDER, `${name}.jsonl.gz`);
  if (!existsSync(path))
    throw new Error(`${path} is missing. Set WENMAI_DATA to the benchmarks' data folder.`);
  return gunzipSync(readFileSync(path)).toString().trimEnd().split("\n").map(JSON.parse);
}

/** The records in a fixed random order, since some files are sorted by their labels. */
export function shuffled(records) {
  return records
    .map((record, row) => ({ record, key: createHash("sha256").update(String(row)).digest().readUInt32LE() }))
    .sort((a, b) => a.key - b.key)
    .map(({ record }) => record);
}

/** Ids and dates give some labels away. */
export const wordsOnly = ({ title, text }) => ({ title, text });
