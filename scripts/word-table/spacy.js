// Reads the word vectors of an installed spaCy pipeline.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Unpackr } from "msgpackr";
import { readVectors } from "../../dist/index.js";

const MULTIPLIER = 0xc6a4a7935bd1e995n;
const times = (value) => BigInt.asUintN(64, value * MULTIPLIER);
const stirred = (value) => value ^ (value >> 47n);

/** spaCy knows a word by its MurmurHash64A, with a seed of 1. */
function keyOf(word) {
  const length = Buffer.byteLength(word);
  const bytes = Buffer.alloc(length + 8);
  bytes.write(word);
  let hash = 1n ^ times(BigInt(length));
  let at = 0;
  for (; at + 8 <= length; at += 8) hash = times(hash ^ times(stirred(times(bytes.readBigUInt64LE(at)))));
  if (at < length) hash = times(hash ^ bytes.readBigUInt64LE(at));
  return stirred(times(stirred(hash)));
}

/** The vectors, and the row of each word in the order of the pipeline's own list. Words may share a row. */
export async function readSpacy(packages, name, version) {
  const folder = join(packages, name, `${name}-${version}`, "vocab");
  const words = JSON.parse(readFileSync(join(folder, "strings.json"), "utf8"));
  const wordOf = new Map(words.map((word) => [keyOf(word), word]));
  const keys = new Unpackr({ mapsAsObjects: false }).unpack(readFileSync(join(folder, "key2row")));
  const rows = new Map(Array.from(keys, ([key, row]) => [wordOf.get(BigInt(key)), row]));
  rows.delete(undefined);
  return { rows, vectors: await readVectors(join(folder, "vectors")) };
}
