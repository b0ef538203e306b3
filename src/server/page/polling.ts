import { hasStatus } from "./client.ts";

const RETRY_MS = 1000;

/** Rejects if the signal aborts meanwhile, which ends a loop of polling. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

/** Asks until the server answers. `onTrouble` hears why it has not, and hears nothing once it has. */
export async function persist<Answer>(
  ask: () => Promise<Answer>,
  signal: AbortSignal,
  onTrouble: (error?: unknown) => void,
): Promise<Answer> {
  for (;;) {
    try {
      const answer = await ask();
      onTrouble();
      return answer;
    } catch (error) {
      if (![0, 429, 500, 503].some((status) => hasStatus(error, status))) throw error;
      onTrouble(error);
      await pause(RETRY_MS, signal);
    }
  }
}
