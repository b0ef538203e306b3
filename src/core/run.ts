import { setImmediate } from "node:timers/promises";
import { type Coded, inEnglish, messageOf } from "./messages/message.ts";
import type { Message } from "./messages/wording.ts";

export interface Progress {
  readonly stage: string;
  readonly done: number;
  readonly total: number;
}

/** Gets a note in English and, if it declares a second parameter, as a code with parameters. */
export type NoteListener = (text: string, note?: Message) => void;

/** What every long call accepts. */
export interface RunOptions {
  /** Seeds every random choice. The default is 0. */
  seed?: number;
  /** The most threads to use; all cores by default. It never changes a result. */
  threads?: number;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Hears of each choice made on the caller's behalf, such as a model or a cut text. */
  onNote?: NoteListener;
}

/** Tells the caller of a choice made on their behalf. */
export function notify({ onNote }: Pick<RunOptions, "onNote">, ...given: Coded | [Message]): void {
  if (!onNote) return;
  const note = messageOf(given);
  // A listener such as `console.error` would print whatever else it is given.
  if (onNote.length > 1) onNote(inEnglish(note), note);
  else (onNote as (text: string) => void)(inEnglish(note));
}

/** Reports progress, lets the event loop turn so that an abort can arrive, and stops if one has. */
export async function checkpoint(run: RunOptions, stage: string, done: number, total: number): Promise<void> {
  run.onProgress?.({ stage, done, total });
  await setImmediate();
  run.signal?.throwIfAborted();
}

/** Only the options of a run, from among a job's. */
export function runOf({ seed, threads, signal, onProgress, onNote }: RunOptions): RunOptions {
  return { seed, threads, signal, onProgress, onNote };
}

const LONGEST_TURN_MS = 10;

/** Visits each item on this thread, with a checkpoint often enough that a server stays responsive. */
export async function forEachWithBreaks<T>(
  items: readonly T[],
  run: RunOptions,
  stage: string,
  visit: (item: T, index: number) => void,
): Promise<void> {
  for (let index = 0, breakAt = 0; index < items.length; index++) {
    if (performance.now() > breakAt) {
      await checkpoint(run, stage, index, items.length);
      breakAt = performance.now() + LONGEST_TURN_MS;
    }
    visit(items[index], index);
  }
}
