import { constants, inflateSync } from "node:zlib";
import { checkWholeFileSize, LIMITS } from "../limits.ts";
import { errorCode } from "../messages.ts";

/** A stream's dictionary comes just before it. */
const DICTIONARY_BYTES = 1000;

/** PDF.js inflates a stream whole, however large. It leaves pictures alone, so they do not count. */
export function checkInflatedSize(pdf: Buffer, name: string): void {
  let size = 0;
  for (let at = pdf.indexOf("stream"); at >= 0; at = pdf.indexOf("stream", at + 1)) {
    const before = pdf.toString("latin1", Math.max(0, at - DICTIONARY_BYTES), at);
    const dictionary = before.slice(Math.max(0, before.lastIndexOf(" obj")));
    if (!dictionary.includes("/FlateDecode") || /\/Subtype\s*\/Image|end$/.test(dictionary)) continue;
    size += inflatedSize(pdf.subarray(pdf.indexOf("\n", at) + 1));
    checkWholeFileSize(size, name);
  }
}

function inflatedSize(stream: Buffer): number {
  try {
    const options = { maxOutputLength: LIMITS.wholeFileBytes, finishFlush: constants.Z_SYNC_FLUSH };
    return inflateSync(stream, options).length;
  } catch (error) {
    // Damage is for PDF.js to mend or report.
    return errorCode(error) === "ERR_BUFFER_TOO_LARGE" ? Infinity : 0;
  }
}
