import { setTimeout } from "node:timers/promises";
import { errorCode } from "../io/messages.ts";

const POLL_MS = 100;

/** Waits for a lock that all processes share, and returns its release. A dead holder's lapses in ten seconds. */
export async function lock(path: string, signal?: AbortSignal): Promise<() => Promise<void>> {
  const { default: lockfile } = await import("proper-lockfile");
  for (;;) {
    signal?.throwIfAborted();
    try {
      // A holder that was suspended may lose its lock. Both then write the same bytes to the same places.
      const release = await lockfile.lock(path, { realpath: false, onCompromised() {} });
      return () => release().catch(() => {});
    } catch (error) {
      if (errorCode(error) !== "ELOCKED") throw error;
      await setTimeout(POLL_MS);
    }
  }
}
