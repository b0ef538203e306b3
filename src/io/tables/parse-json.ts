import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { reasonOf } from "../messages.ts";
import { countOf } from "../sources/lines.ts";
import { checkCount } from "../sources/size-checks.ts";

/** Any integer with fewer digits fits a double. */
const UNSAFE_DIGITS = 16;
const NUMBER = /-?(?:\d[\d.eE+-]*|NaN|Infinity)/y;

/**
 * `JSON.parse` within our limits. Integers too large for a double become exact strings, as post ids often need,
 * and the NaN and Infinity that Python writes become null.
 */
export function parseJson(json: string, name: string, line?: number): unknown {
  let [depth, deepest, values] = [0, 0, 0];
  let [mended, copied] = ["", 0];
  for (let at = 0; at < json.length && deepest <= LIMITS.jsonDepth && values <= LIMITS.values; at++) {
    const character = json[at];
    if (character === '"') at = endOfString(json, at);
    else if (character === ",") values++;
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{") {
      deepest = Math.max(deepest, ++depth);
      values++;
    } else if (startsNumber(character)) {
      NUMBER.lastIndex = at;
      if (!NUMBER.test(json)) continue;
      const end = NUMBER.lastIndex;
      const standIn = standInFor(json, at, end);
      if (standIn) [mended, copied] = [mended + json.slice(copied, at) + standIn, end];
      at = end - 1;
    }
  }
  checkCount(deepest, LIMITS.jsonDepth, "nesting", name, line);
  checkCount(values, LIMITS.values, "values", name, line);
  const standard = mended + json.slice(copied);
  try {
    return JSON.parse(standard);
  } catch (error) {
    const reason = reasonOf(error);
    const position = standard.includes("\n") && /at position (\d+)/.exec(reason)?.[1];
    if (position) line = 1 + countOf("\n", standard.slice(0, Number(position)));
    throw new InputError("tables.notJson", { name, line, reason });
  }
}

function endOfString(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); end >= 0; end = json.indexOf('"', end + 1)) {
    let before = end - 1;
    while (json[before] === "\\") before--;
    if ((end - before) % 2 === 1) return end;
  }
  return json.length;
}

function startsNumber(character: string): boolean {
  return (
    (character >= "0" && character <= "9") || character === "-" || character === "N" || character === "I"
  );
}

function standInFor(json: string, start: number, end: number): string | undefined {
  if (json[end - 1] === "N" || json[end - 1] === "y") return "null";
  if (end - start < UNSAFE_DIGITS) return undefined;
  const number = json.slice(start, end);
  return /^-?\d+$/.test(number) && !Number.isSafeInteger(Number(number)) ? `"${number}"` : undefined;
}
