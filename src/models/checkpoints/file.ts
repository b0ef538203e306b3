import { closeSync, openSync, readSync } from "node:fs";

/** A fault in a checkpoint's content. The message is a clause, to which the file's name and the remedy are added. */
export class DamageError extends Error {}

export const CUT_SHORT = "the file is cut short";

const MOST_BYTES_A_READ = 1 << 30;

/** Reads bytes into memory of their own, which any typed array can therefore view. */
export function readRange(path: string, start: number, length: number, isShared = false): Buffer {
  const bytes = isShared ? Buffer.from(new SharedArrayBuffer(length)) : Buffer.allocUnsafeSlow(length);
  const file = openSync(path, "r");
  try {
    for (let done = 0; done < length; ) {
      const count = readSync(file, bytes, done, Math.min(length - done, MOST_BYTES_A_READ), start + done);
      if (count === 0) throw new DamageError(CUT_SHORT);
      done += count;
    }
    return bytes;
  } finally {
    closeSync(file);
  }
}
