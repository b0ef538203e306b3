import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Progress } from "../../src/core/run.ts";
import { readWordVectors } from "../../src/models/word-vectors/read.ts";
import { type Content, expectRefusal, fileOf } from "../io/support.ts";

type Entries = [word: string | Buffer, vector: number[]][];

const load = (content: Content) => readWordVectors(fileOf("vectors", content));
const join = (parts: (string | Buffer)[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const header = (entries: Entries, end = "\n") => `${entries.length} ${entries[0][1].length}${end}`;
const lines = (entries: Entries, end = "\n", show: (value: number) => string = String, gap = " ") =>
  entries.flatMap(([word, vector]) => [word, `${gap}${vector.map(show).join(gap)}${end}`]);
const floats = (vector: number[]) => Buffer.from(Float32Array.from(vector).buffer);
const binary = (entries: Entries, end = "") =>
  join([header(entries), ...entries.flatMap(([word, vector]) => [word, " ", floats(vector), end])]);

const formats: { name: string; save: (entries: Entries) => Buffer }[] = [
  { name: "word2vec text", save: (all) => join([header(all), ...lines(all)]) },
  { name: "word2vec binary", save: (all) => binary(all, "\n") },
  { name: "gensim binary", save: binary },
  { name: "GloVe", save: (all) => join(lines(all)) },
  {
    name: "GloVe with a BOM and no last line feed",
    save: (all) => join(["\ufeff", ...lines(all)]).subarray(0, -1),
  },
  { name: "fastText", save: (all) => join([header(all), ...lines(all, " \n")]) },
  { name: "Windows", save: (all) => join(["\ufeff", header(all, "\r\n"), ...lines(all, "\r\n"), "\r\n"]) },
  { name: "exponents and tabs", save: (all) => join(lines(all, "\n", (x) => x.toExponential(18), "\t")) },
];

const words = ["春雨", "\u3000", "\u00a0", "a\u2028b", "\u0085", "2024", "nan", "__proto__", "🌧", "\x01"];
const entries: Entries = words.map((word, i) => [word, [i + 0.1, -0.25, 3e-7]]);
const many: Entries = Array.from({ length: 4000 }, (_, i) => [
  `词${i}`,
  Array.from({ length: 300 }, (_, j) => (i - j) / 8),
]);

describe.each(formats)("$name", ({ save }) => {
  test.each([
    ["plain", (file: Buffer) => file],
    ["gzipped", (file: Buffer) => gzipSync(file)],
  ])("gives each word its vector, %s", async (_, pack) => {
    const vectors = await load(pack(save(entries)));
    expect(vectors).toMatchObject({ dimensions: 3, size: words.length });
    for (const [word, vector] of entries)
      expect(vectors.vectorOf(String(word))).toEqual(Float32Array.from(vector));
    expect(vectors.vectorOf("constructor")).toBeUndefined();
  });

  test("keeps the first of a repeated word, and reads past invalid UTF-8", async () => {
    const vectors = await load(
      save([
        [Buffer.of(0xe6, 0x98), [0.1, 0.2]],
        ["a", [1, 2]],
        ["a", [3, 4]],
        ["b", [5, 6]],
      ]),
    );
    expect(vectors.size).toBe(3);
    expect([vectors.vectorOf("a"), vectors.vectorOf("b")]).toEqual([
      Float32Array.of(1, 2),
      Float32Array.of(5, 6),
    ]);
  });

  test("reads a file of many chunks and blocks", async () => {
    const vectors = await load(save(many));
    const wrong = many.filter(([word, vector]) =>
      vector.some((x, j) => vectors.vectorOf(String(word))?.[j] !== x),
    );
    expect(wrong).toEqual([]);
  });

  test("refuses NaN and a cut-off vector, and says where", async () => {
    await expectRefusal(load(save([...entries, ["x", [1, Number.NaN, 1]]])), /(line|entry) 1[12] of .*NaN/);
    await expectRefusal(load(save([...entries, ["x", [1]]])), /(line|entry) 1[12] of .*(length 1|cut short)/);
  });

  test("meets any damage with vectors or a refusal", async () => {
    const file = save(entries);
    const damage = fc.tuple(fc.nat(file.length), fc.nat(20), fc.uint8Array({ maxLength: 4 }));
    await fc.assert(
      fc.asyncProperty(damage, async ([at, cut, added]) => {
        await load(Buffer.concat([file.subarray(0, at), added, file.subarray(at + cut)])).then(
          (vectors) =>
            expect(words.flatMap((word) => [...(vectors.vectorOf(word) ?? [])]).every(Number.isFinite)).toBe(
              true,
            ),
          (error) => expect(error.name).toBe("InputError"),
        );
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});

test("numbers are within one float32 step of parseFloat's", async () => {
  const decimal = fc.oneof(
    fc.stringMatching(/^-?\d{1,2}\.\d{1,25}(e-\d\d?)?$/),
    fc.stringMatching(/^[-+]?(\d{1,20}\.?|\.\d{1,9})([eE][-+]?0?\d)?$/),
    fc.float({ noNaN: true, noDefaultInfinity: true }).map(String),
  );
  const bits = (value = Number.NaN) => new Int32Array(Float32Array.of(value).buffer)[0];
  await fc.assert(
    fc.asyncProperty(fc.array(decimal, { minLength: 200, maxLength: 200 }), async (numbers) => {
      const vectors = await load(numbers.map((number, i) => `w${i} ${number} 1\n`).join(""));
      for (const [i, number] of numbers.entries()) {
        const steps = bits(vectors.vectorOf(`w${i}`)?.[0]) - bits(Number.parseFloat(number));
        expect(Math.abs(steps), number).toBeLessThanOrEqual(1);
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a word may hold spaces, even on the first line", async () => {
  const vectors = await load(". . . 1 2\nat name@domain.com 3 4\n. 5  6\n");
  expect([". . .", "at name@domain.com", "."].map((word) => vectors.vectorOf(word)?.join())).toEqual([
    "1,2",
    "3,4",
    "5,6",
  ]);
});

test.each<[Content, RegExp]>([
  ["a 1 2\nb 1 2 3\n", /line 2 of .*"b" has length 3, but line 1 gives 2/],
  ["a 1 2\nb 1 2 c 3 4\n", /line 2 of .*"c" is not a finite number/],
  ["a 1 2\nb 1 1e39\n", /line 2 of .*"1e39"/],
  ["a 1 2\nb 1 0x10\n", /line 2 of .*"0x10"/],
  ["a 1 2\nb 1 -", /line 2 of .*"-"/],
  ["2 2\n春 0,5 0,5\n雨 0,5 0,5\n", /line 2 of .* length 0/],
  ["1 3\n春 1 2\n", /line 2 of .* length 2, but line 1 gives 3/],
  ["1 2\na 1 2\nb 1 2\n", /promises 1 words, but line 3 of/],
  ["999999999999 2\na 1 2\n", /promises 999999999999 words, but the data ends after 1, before line 3/],
  ["1 999999999\na 1 2\n", /999999999 dimensions, over the limit/],
  ["0 300\n", /holds no words/],
  [join(["9", binary(entries)]), /promises 910 words, but the data ends after 10/],
  [`a 1 2\n${"b".repeat(5e6)}`, /No word vector ends within 4 MB at line 2/],
  [Buffer.of(0xba, 0x16, 0x4f, 0x2f, 12, 0, 0, 0), /fastText model.*Use the \.vec file/],
  ["PK\x03\x04", /Unpack it/],
  ["<!doctype html>\n<p>Not found", /does not start with word vectors/],
  ["", /does not start with word vectors/],
  [gzipSync("a 1 2\n").subarray(0, -4), /Cannot read .* as gzip data/],
])("refusal %#", (content, message) => expectRefusal(load(content), message));

test("reports progress to the end, and stops when the signal is aborted", async () => {
  const content = join(lines(many));
  const path = fileOf("glove.txt", content);
  const seen: Progress[] = [];
  await readWordVectors(path, { onProgress: (progress) => seen.push(progress) });
  expect(seen.length).toBeGreaterThan(2);
  expect(seen.at(-1)).toMatchObject({ done: content.length, total: content.length });

  const controller = new AbortController();
  const onProgress = ({ done, total }: Progress) => done > total / 2 && controller.abort();
  await expect(readWordVectors(path, { signal: controller.signal, onProgress })).rejects.toMatchObject({
    name: "AbortError",
  });
});
