import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openModel } from "../../../src/models/model-files.ts";
import { createTokenizer, tokenizerDefinition } from "../../../src/text/subwords/tokenizer.ts";
import { expectRefusal, folderOf } from "../../io/support.ts";
import { expectPythonIds, python } from "./support.ts";

const define = async (files: Record<string, string>) => tokenizerDefinition(await openModel(folderOf(files)));
const load = async (files: Record<string, string>) => createTokenizer(await define(files));

describe.each(Object.entries(python.tiny))("%s", (_, expected) => {
  test("gives Python's ids, the second time too", async () => {
    const tokenizer = await load(expected.files);
    expectPythonIds(tokenizer, expected);
    expectPythonIds(tokenizer, expected);
  });

  test("is the same after being cloned and saved", async () => {
    const saved = JSON.stringify(structuredClone(await define(expected.files)));
    expectPythonIds(await load({ "tokenizer.json": saved }), expected);
  });

  test("gives ids of its vocabulary for any string", async () => {
    const { encode, size } = await load(expected.files);
    const unit = fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code));
    const isId = (id: number) => Number.isInteger(id) && id >= 0 && id < size;
    fc.assert(fc.property(fc.string({ unit }), (text) => encode(text).every(isId)));
    expect(encode("a\ud800b")).toEqual(encode("a\ufffdb"));
  });
});

// A quadratic step would take minutes, and so run out of time.
test.each([
  "WordPiece",
  "vocab.txt",
  "BPE with added tokens",
  "Unigram as in XLM-RoBERTa",
  "Unigram as in ALBERT",
])("%s takes a million characters without a break", async (name) => {
  const { encode } = await load(python.tiny[name].files);
  for (const pair of ["ab", "天气", "  ", "\u0301\u0323"]) {
    expect(encode(`x${pair.repeat(500_000)}x`).length).toBeGreaterThan(0);
  }
});

test("reads a vocab.txt with Windows line ends and U+2028 as a token", async () => {
  const tokenizer = await load({ "vocab.txt": "[UNK]\r\n[CLS]\r\n[SEP]\r\n\u2028\r\n春\r\n__proto__\r\n" });
  expect(tokenizer).toMatchObject({ before: [1], after: [2], unknownId: 0, size: 6 });
  expect(tokenizer.encode("春雨")).toEqual([4, 0]);
});

describe("a changed tokenizer.json", () => {
  const original = JSON.parse(python.tiny.WordPiece.files["tokenizer.json"]);
  const changed = (fields: object) => load({ "tokenizer.json": JSON.stringify({ ...original, ...fields }) });

  test("is not cut or padded, and needs no model type", async () => {
    const truncation = { max_length: 2, strategy: "LongestFirst", stride: 0 };
    const model = { ...original.model, type: undefined };
    expectPythonIds(await changed({ truncation, model }), python.tiny.WordPiece);
  });

  test.each([
    [{ pre_tokenizer: { type: "UnicodeScripts" } }, /not supported at "pre_tokenizer.*UnicodeScripts"/],
    [{ model: { type: "BPE", vocab: {}, merges: [], byte_fallback: true } }, /model\.byte_fallback/],
    [{ model: { ...original.model, vocab: { a: "one" } } }, /model\.vocab/],
    [{ model: { ...original.model, unk_token: "?!" } }, /lacks its unknown token/],
    [{ model: { type: "BPE", vocab: { a: 0 }, merges: ["a b"] } }, /merges do not match/],
    [{ normalizer: { type: "Precompiled", precompiled_charsmap: "/////w==" } }, /character map is damaged/],
    [
      { normalizer: { type: "Replace", pattern: { Regex: "\\w++" }, content: "" } },
      /pattern .* not supported/,
    ],
  ])("is refused: %#", (fields, message) => expectRefusal(changed(fields), message));
});

test.each([
  [{ "spiece.model": "" }, /has no tokenizer\.json, vocab\.txt/],
  [{ "tokenizer.json": "[]" }, /tokenizer\.json .* is damaged/],
  [{ "vocab.txt": "a\nb\n" }, /lacks the token/],
  [{ "vocab.txt": "a\n", "tokenizer_config.json": '{"do_lower_case":"yes"}' }, /do_lower_case/],
])("refuses %j", (files, message) => expectRefusal(load(files), message));
