import { createWriteStream, existsSync, renameSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { randomSource } from "../dist/core/random.js";
import { sentences } from "../dist/index.js";
import { readRecords, scratch } from "./support.js";

const PASSAGE_WORDS = 20;

/** How each language takes a passage from a record. */
const SOURCES = {
  en: {
    corpus: "en/20ng",
    piecesOf: (text) => text.split(/\s+/).filter(Boolean),
    least: PASSAGE_WORDS,
    passage(words, random) {
      const start = Math.floor(random() * (words.length - PASSAGE_WORDS + 1));
      return words.slice(start, start + PASSAGE_WORDS).join(" ");
    },
  },
  zh: { corpus: "zh/thucnews-titles", piecesOf: (text) => text, least: 1, passage: (headline) => headline },
};

/** An endless stream of short documents. Each joins passages of two random records that have the same label. */
export function* shortDocuments(pathOf, language) {
  const { corpus, piecesOf, least, passage } = SOURCES[language];
  const records = readRecords(pathOf(corpus))
    .map(({ text, label }) => ({ pieces: piecesOf(text), label }))
    .filter(({ pieces }) => pieces.length >= least);
  const byLabel = new Map(records.map(({ label }) => [label, []]));
  for (const record of records) byLabel.get(record.label).push(record);
  const random = randomSource(1);
  const pick = (items) => items[Math.floor(random() * items.length)];
  for (let id = 0; ; id++) {
    const first = pick(records);
    const text = [first, pick(byLabel.get(first.label))]
      .map(({ pieces }) => passage(pieces, random))
      .join(" ");
    yield { id, text, label: first.label };
  }
}

/** Writes JSON Lines to a scratch file, unless an earlier run has, until `isEnough(records, bytes)`. */
export async function corpusFile(name, records, isEnough) {
  const path = scratch(name);
  if (existsSync(path)) return path;
  function* chunks() {
    let [chunk, count, bytes] = ["", 0, 0];
    for (const record of records) {
      if (isEnough(count++, bytes)) break;
      const line = `${JSON.stringify(record)}\n`;
      bytes += Buffer.byteLength(line);
      chunk += line;
      if (chunk.length < 1e6) continue;
      yield chunk;
      chunk = "";
    }
    yield chunk;
  }
  await pipeline(
    chunks,
    ...(name.endsWith(".gz") ? [createGzip({ level: 1 })] : []),
    createWriteStream(`${path}.part`),
  );
  renameSync(`${path}.part`, path);
  return path;
}

/** The first `size` short documents of a language, so that each size holds the smaller ones. */
export const shortCorpus = (pathOf, language, size) =>
  corpusFile(
    `short-${language}-${size}.jsonl.gz`,
    shortDocuments(pathOf, language),
    (count) => count === size,
  );

/** Distinct real sentences of five words or more, in a seeded order. There are about 200,000. */
export function realSentences(pathOf) {
  const texts = ["en/20ng", "en/bbc", "en/cnndm-train"].flatMap((name) => readRecords(pathOf(name)));
  const found = texts.flatMap(({ text }) => sentences(text).map((sentence) => sentence.text.slice(0, 300)));
  const random = randomSource(1);
  return [...new Set(found)]
    .filter((text) => text.split(/\s+/).length >= 5)
    .map((text) => [random(), text])
    .sort((a, b) => a[0] - b[0])
    .map(([, text]) => text);
}
