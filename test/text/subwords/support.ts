import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import type { SubwordTokenizer } from "../../../src/text/subwords/tokenizer.ts";

/** What Python gave: the ids of an empty text with its special tokens, and a digest of each awkward text's ids. */
interface Expected {
  readonly frame: number[];
  readonly size: number;
  readonly digests: string;
}

export const python: {
  readonly texts: string[];
  readonly tiny: Record<string, Expected & { files: Record<string, string> }>;
  readonly real: Record<string, Expected>;
} = JSON.parse(readFileSync(new URL("./fixtures/expected.json", import.meta.url), "utf8"));

export function expectPythonIds(tokenizer: SubwordTokenizer, { frame, size, digests }: Expected): void {
  const expected = digests.split(" ");
  const digest = (text: string) => createHash("sha256").update(tokenizer.encode(text).join()).digest("hex");
  expect(python.texts.filter((text, index) => digest(text).slice(0, 8) !== expected[index])).toEqual([]);
  expect([...tokenizer.before, ...tokenizer.after]).toEqual(frame);
  expect(tokenizer.size).toBe(size);
}
