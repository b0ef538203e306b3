import { closeSync, openSync, readSync } from "node:fs";
import { InputError } from "../../core/errors.ts";

/** A fault in a checkpoint's content. The message is a clause, to which the file's name and the remedy are added. */
export class DamageError extends InputError {}

const MOST_BYTES_A_READ = 1 << 30;

/** Reads bytes into memory of their own, which any typed array can therefore view. */
export function readRange(path: string, start: number, length: number, isShared = false): Buffer {
  const bytes = isShared ? Buffer.from(new SharedArrayBuffer(length)) : Buffer.allocUnsafeSlow(length);
  const file = openSync(path, "r");
  try {
    for (let done = 0; done < length; ) {
      const count = readSync(file, bytes, done, Math.min(length - done, MOST_BYTES_A_READ), start + done);
      if (count === 0) throw new DamageError("weights.cutShort");
      done += count;
    }
    return bytes;
  } finally {
    closeSync(file);
  }
}
