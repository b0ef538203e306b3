import { renameSync } from "node:fs";
import { errorCode } from "../io/messages.ts";

const PASSING_FAULTS = ["EPERM", "EACCES", "EBUSY"];
/** The waits double up to this, and so add up to about five seconds. */
const LONGEST_WAIT_MS = 2560;

/** Windows refuses to rename what a virus scanner or an indexer has open, as they often have a new file. */
export function renamePatiently(from: string, to: string): void {
  for (let waitMs = 10; ; waitMs *= 2) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (waitMs > LONGEST_WAIT_MS || !PASSING_FAULTS.includes(errorCode(error))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waitMs);
    }
  }
}
