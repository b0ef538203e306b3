import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { deserialize } from "node:v8";
import type { Kernel } from "../compute/kernel.ts";
import type { Executor, Work } from "../compute/stream.ts";
import { notify, type RunOptions } from "../core/run.ts";
import { VERSION } from "../core/version.ts";
import { reasonOf } from "../io/messages.ts";
import { RecordFile } from "./record-file.ts";
import { bytesOf } from "./results.ts";

/** Work that ends sooner than this is cheaper to do again than to keep. */
const KEEP_AFTER_MS = 1000;

/**
 * Keeps the results of finished batches in a folder, so that the same job, run again, goes on after them. A result
 * is reused only for a batch with the very same texts, options, model and version.
 */
export class Journal {
  /** Whether there is anything for a next run to go on from. */
  hasResults = false;
  private readonly folder: string;
  private readonly executor: Executor;
  readonly onNote: RunOptions["onNote"];
  private readonly streams = new Map<string, number>();

  constructor(folder: string, executor: Executor, onNote?: RunOptions["onNote"]) {
    this.onNote = onNote;
    this.folder = folder;
    this.executor = executor;
  }

  /** An `Executor`. */
  async *run<Task, Result, W extends Work<Task>>(
    kernel: Kernel<Task, Result>,
    stream: AsyncIterable<W>,
    run: RunOptions,
  ): AsyncGenerator<[W, Result]> {
    if (kernel.isQuick) return yield* this.executor(kernel, stream, run);
    const file = new RecordFile(this.pathFor(kernel.run.name));
    const works = stream[Symbol.asyncIterator]();
    try {
      let [next, reused] = [await works.next(), 0];
      for (; !next.done && file.hasMore; next = await works.next()) {
        run.signal?.throwIfAborted();
        // A model that cannot be identified matches nothing, and `keeping` says why.
        const key = await keyOf(next.value.task).catch(() => undefined);
        const kept = key && file.read(key);
        if (!kept) break;
        if (reused++ === 0) notify(this, "resume.resuming");
        this.hasResults = true;
        yield [next.value, deserialize(kept)];
      }
      async function* rest() {
        for (; !next.done; next = await works.next()) yield next.value;
      }
      yield* this.keeping(this.executor(kernel, rest(), run), file);
    } finally {
      file.close();
      await works.return?.();
    }
  }

  remove(): void {
    try {
      rmSync(this.folder, { recursive: true, force: true });
    } catch (error) {
      // The job has succeeded, even if the folder lies where this user cannot go.
      if (this.hasResults)
        notify(this, "resume.cannotRemove", { folder: this.folder, reason: reasonOf(error) });
    }
  }

  private async *keeping<W extends Work<unknown>, Result>(
    results: AsyncIterable<[W, Result]>,
    file: RecordFile,
  ): AsyncGenerator<[W, Result]> {
    const keepFrom = performance.now() + KEEP_AFTER_MS;
    let unkept: [W, Result][] | undefined = [];
    for await (const finished of results) {
      if (unkept?.push(finished) && performance.now() > keepFrom) {
        try {
          for (const [{ task }, result] of unkept.splice(0)) file.append(await keyOf(task), bytesOf(result));
          this.hasResults = true;
        } catch (error) {
          notify(this, "resume.cannotKeep", { reason: reasonOf(error) });
          unkept = undefined;
        }
      }
      yield finished;
    }
  }

  private pathFor(kernel: string): string {
    const earlier = this.streams.get(kernel) ?? 0;
    this.streams.set(kernel, earlier + 1);
    return join(this.folder, `${kernel}-${earlier}`);
  }
}

async function keyOf(task: unknown): Promise<Buffer> {
  const { model, ...rest } = task as { model?: object };
  const digest = model && (await (await import("./models.ts")).parcelOf(model)).digest;
  const spelledOut = (name: string, value: unknown) => {
    // The number of threads never changes a result.
    if (name === "threads") return undefined;
    if (value instanceof Map || value instanceof Set) return [...value];
    if (!ArrayBuffer.isView(value)) return value;
    return createHash("sha256")
      .update(new Uint8Array(value.buffer, value.byteOffset, value.byteLength))
      .digest("hex");
  };
  return createHash("sha256")
    .update(JSON.stringify([VERSION, digest, rest], spelledOut))
    .digest();
}
