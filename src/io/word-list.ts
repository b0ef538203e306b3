import { LIMITS } from "../core/limits.ts";
import { nameOf, readBytes } from "./sources/bytes.ts";
import { decodeText } from "./sources/decode.ts";
import { splitLines } from "./sources/lines.ts";
import { checkCount } from "./sources/size-checks.ts";

/** jieba's "word frequency tag", where either of the last two may be missing. */
const JIEBA_ENTRIES = [
  /^(.*\S)\s+\d+\s+(?:[a-z]{1,2}|nrt|nrfg|eng)$/,
  // A Latin word before a number or a short word is more likely a phrase, such as "Windows 11".
  /^(\S*\p{Script=Han})\s+(?:\d+|[a-z]{1,2}|nrt|nrfg)$/u,
  /^([^\t]+)\t/,
];

/** Reads stop words or a user dictionary: an entry a line, in any encoding. */
export async function readWordList(path: string): Promise<string[]> {
  const name = nameOf(path);
  const text = decodeText({ name, bytes: readBytes(path), options: {}, note() {} });
  const entries: string[] = [];
  for await (const lines of splitLines(text, name)) {
    for (const line of lines) if (line.trim() !== "") entries.push(entryOf(line));
    checkCount(entries.length, LIMITS.listedWords, "entries", name);
  }
  return entries;
}

function entryOf(line: string): string {
  const entry = line.trim();
  return (JIEBA_ENTRIES.map((pattern) => pattern.exec(entry)).find(Boolean)?.[1] ?? entry).trim();
}
