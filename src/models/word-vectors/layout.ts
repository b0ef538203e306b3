import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { splitEntry } from "./entries.ts";
import type { Layout } from "./table.ts";

const FASTTEXT_MODEL = "\xba\x16\x4f\x2f";
const BYTE_ORDER_MARK = "\xef\xbb\xbf";
const HEADER = /^[ \t]*(\d+)[ \t]+(\d+)[ \t\r]*(?:\n|$)/;
/** Loose, so that text with faulty numbers is still taken as text, and refused with its line. */
const ENDS_IN_NUMBER = /[ \t][-+.,\de]*(?:\d|nan|inf)[ \t\r]*$/i;

/** Tells the format from how the file starts: `.bin`, `.vec` and `.txt` are each used for several. */
export function sniffLayout(head: Buffer, name: string): Layout {
  const start = head.toString("latin1", 0, 3) === BYTE_ORDER_MARK ? 3 : 0;
  const text = head.toString("latin1", start);
  const header = HEADER.exec(text);
  const dimensions = header ? Number(header[2]) : splitEntry(/[^\r\n]+/.exec(text)?.[0] ?? "").numbers.length;
  if (text.startsWith(FASTTEXT_MODEL)) throw new InputError("vectors.fastTextModel", { name });
  if (dimensions === 0)
    throw new InputError(/^(?:PK|BZh)/.test(text) ? "vectors.archive" : "vectors.unknown", { name });
  if (dimensions > LIMITS.vectorDimensions)
    throw new InputError("vectors.dimensions", { name, dimensions, most: LIMITS.vectorDimensions });
  if (!header) return { binary: false, dimensions, start };
  const { length } = header[0];
  return { binary: !isText(text.slice(length)), dimensions, count: Number(header[1]), start: start + length };
}

/** A word may hold any bytes, so it is the ends of the lines that tell. */
function isText(entries: string): boolean {
  return entries.split("\n", 3).some((line) => ENDS_IN_NUMBER.test(line)) || !/[^\t\n\r -~]/.test(entries);
}
