// Compares our ids with those of Python's AutoTokenizer on gzipped JSON Lines of pairs, {"a": …, "b": …}.
//   npx tsx test/text/subwords/compare-with-python.ts PYTHON MODEL PAIRS...
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { openModel } from "../../../src/models/model-files.ts";
import { createTokenizer, tokenizerDefinition } from "../../../src/text/subwords/tokenizer.ts";

const REFERENCE = `
import json, sys, transformers
tokenizer = transformers.AutoTokenizer.from_pretrained(sys.argv[1])
json.dump(tokenizer(json.load(sys.stdin.buffer), add_special_tokens=False)["input_ids"], sys.stdout)`;

const [python, model, ...paths] = process.argv.slice(2);
const texts: string[] = paths
  .flatMap((path) => gunzipSync(readFileSync(path)).toString().trim().split("\n"))
  .map((line) => JSON.parse(line))
  .flatMap(({ a, b }) => [a, b]);
const output = execFileSync(python, ["-c", REFERENCE, model], {
  input: JSON.stringify(texts),
  maxBuffer: 2 ** 30,
});
const expected: number[][] = JSON.parse(output.toString());

const { encode } = await createTokenizer(await tokenizerDefinition(await openModel(model)));
const start = performance.now();
const actual = texts.map(encode);
const seconds = (performance.now() - start) / 1000;
const equal = actual.filter((ids, index) => ids.join() === expected[index].join()).length;
console.log(
  `${equal} of ${texts.length} texts equal; ${Math.round(actual.flat().length / seconds)} tokens a second`,
);
process.exitCode = equal === texts.length ? 0 : 1;
