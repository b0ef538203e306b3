import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
// Built code, since a transformer's workers take seconds to start from source.
import { assignTopics, loadEncoder, loadTopics, readDocuments, readVectors } from "../../dist/index.js";
import { openCheckpoint } from "../../dist/models/weights.js";
import { readWordVectors } from "../../dist/models/word-vectors/read.js";
import { tinyModel } from "../support/checkpoints.ts";
import { folderOf, label, workbook } from "./support.ts";

/** FUZZ=20 tries twenty times as many cases, and others. */
const EFFORT = Number(process.env.FUZZ ?? 1);
const TEXTS = ["Spring rain and the rocket", "春雨和火箭"];
const fixture = (path) => join(import.meta.dirname, path);

/** Damaged input must be read or refused with a message. Any other error is a bug. */
async function survives(cases, runs, use) {
  const property = fc.asyncProperty(cases, (damaged) =>
    use(damaged).then(
      () => true,
      (error) => error.name === "InputError" || Promise.reject(error),
    ),
  );
  await fc.assert(property, { seed: EFFORT, numRuns: runs * EFFORT, endOnFailure: true });
}

/** A file with a few stretches cut out or overwritten, most often near its start, where headers lie. */
function damagedBytes(file) {
  const splinter = fc.oneof(
    fc.uint8Array({ maxLength: 4 }).map((bytes) => Buffer.from(bytes).toString("latin1")),
    fc.constantFrom("\xff\xff\xff\x7f", "99999999999", "-1", "1e999", ...'\0\n\t ",[]{}'),
  );
  const place = fc.oneof(fc.nat(Math.min(file.length, 128)), fc.nat(file.length));
  const edit = fc.tuple(place, splinter, fc.oneof(fc.constant(undefined), fc.nat(8), fc.nat(file.length)));
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    let text = file.toString("latin1");
    for (const [at, put, cut = put.length] of edits) text = text.slice(0, at) + put + text.slice(at + cut);
    return Buffer.from(text, "latin1");
  });
}

async function readWeights(path) {
  const { names, read } = await openCheckpoint(path);
  for (const name of names) read(name);
}

const floats = Buffer.from(Float32Array.of(0.5, -2).buffer).toString("latin1");
const npyHeader = "{'descr': '<f4', 'fortran_order': False, 'shape': (1, 2)}".padEnd(117);
const weights = (name) => [name, readFileSync(fixture(`../pretrained/fixtures/${name}`)), readWeights];

test.each([
  ["glove.txt", "rain 0.5 -2e-3\nsnow 1 2\n", readWordVectors],
  ["word2vec.txt", "2 2\nrain 0.5 -2e-3\nsnow 1 2\n", readWordVectors],
  ["word2vec.bin", `2 2\nrain ${floats}\nsnow ${floats}\n`, readWordVectors],
  ["vectors.npy", `\x93NUMPY\x01\x00v\x00${npyHeader}\n${floats}`, readVectors],
  weights("model.safetensors"),
  weights("zip.bin"),
  weights("legacy.bin"),
  ["a.csv", 'Notes\nid, text\n1, "a ""b""\nc"\n2, d\n', readDocuments],
  ["a.json", '{"data": [{"id": 12345678901234567890, "text": "a\\"", "n": NaN}]}', readDocuments],
  ["a.xlsx", await workbook({ A: [["text"], ["a"]] }), readDocuments],
])("a damaged %s is read or refused", async (name, content, read) => {
  const path = join(folderOf(), name);
  await survives(damagedBytes(Buffer.from(content, "latin1")), 100, (bytes) => {
    writeFileSync(path, bytes);
    return read(path);
  });
});

test.each(["xl/worksheets/sheet2.xml", "xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"])(
  "a workbook with a damaged %s is labelled or refused",
  async (part) => {
    const parts = unzipSync(readFileSync(fixture("fixtures/libreoffice.xlsx")));
    const path = join(folderOf(), "a.xlsx");
    await survives(damagedBytes(Buffer.from(parts[part])), 15, async (bytes) => {
      writeFileSync(path, zipSync({ ...parts, [part]: bytes }, { level: 0 }));
      await label([path], "xlsx", [{ name: "More", columns: ["a"], rows: [] }]);
    });
  },
);

const ODD_VALUES = [undefined, null, -1, 0, 0.5, 3, 1e9, "", "x", "constructor", true, [], [[]], {}];

/** Replaces the value that some choices lead to. */
function replaced(value, [choice, ...rest], odd) {
  const keys = typeof value === "object" && value ? Object.keys(value) : [];
  if (choice === undefined || keys.length === 0) return odd;
  const key = keys[choice % keys.length];
  return Object.assign(structuredClone(value), { [key]: replaced(value[key], rest, odd) });
}

async function encode(folder) {
  const { data } = await (await loadEncoder(folder, { cache: false, threads: 1 })).encode(TEXTS);
  expect(data.every(Number.isFinite)).toBe(true);
}

test.each([
  ["transformer", tinyModel("sentence"), encode, 12],
  ["static encoder", tinyModel("model2vec"), encode],
  ["whitened LSA", fixture("../fixtures/format-1/whitened-lsa"), encode],
  ["flow", fixture("../fixtures/format-1/flow-lsa"), encode, 12],
  [
    "topic model",
    fixture("../fixtures/format-1/topics"),
    async (path) => assignTopics(await loadTopics(path), TEXTS),
  ],
])("a %s with an odd setting works or is refused", async (_, original, use, runs = 60) => {
  const folder = folderOf();
  cpSync(original, folder, { recursive: true });
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".json"));
  const choices = fc.array(fc.noBias(fc.nat(999)), { maxLength: 4 });
  const cases = fc.tuple(fc.constantFrom(...files.sort()), choices, fc.constantFrom(...ODD_VALUES));
  await survives(cases, runs, async ([file, path, odd]) => {
    const whole = readFileSync(join(folder, file), "utf8");
    writeFileSync(join(folder, file), JSON.stringify(replaced(JSON.parse(whole), path, odd)) ?? "");
    await use(folder).finally(() => writeFileSync(join(folder, file), whole));
  });
});
