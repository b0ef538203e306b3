import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../limits.ts";

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?(?:\d[\d.eE+-]*|NaN|Infinity)/g;

/**
 * `JSON.parse`, except that integers too large for a double become exact strings, as post ids often need,
 * and the NaN and Infinity that Python writes become null.
 */
export function parseJson(json: string, name: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    value = JSON.parse(rewriteNumbers(json));
  }
  return hasRoundedInteger(value, name, 0) ? JSON.parse(rewriteNumbers(json)) : value;
}

function rewriteNumbers(json: string): string {
  return json.replace(STRING_OR_NUMBER, (token) => {
    if (/^-?(NaN|Infinity)$/.test(token)) return "null";
    return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
  });
}

/** Visits every value, so that the limit on nesting is enforced on the way. */
function hasRoundedInteger(value: unknown, name: string, depth: number): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value !== "object" || value === null) return false;
  if (depth >= LIMITS.jsonDepth) {
    throw new InputError(
      `${name} nests JSON more than ${LIMITS.jsonDepth} levels deep. Flatten its records.`,
    );
  }
  let found = false;
  for (const child of Object.values(value)) found = hasRoundedInteger(child, name, depth + 1) || found;
  return found;
}
