import { rmSync } from "node:fs";
import { chmod, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { errorCode, fileError } from "../messages.ts";

export type Chunks<T> = Iterable<T> | AsyncIterable<T>;

const BATCH_LENGTH = 1 << 16;

export function isStdout(out: string | undefined): out is undefined | "-" | "/dev/stdout" {
  return out === undefined || out === "-" || out === "/dev/stdout";
}

/** Writes to a file or standard output. A reader that stops early, as `head` does, is no error. */
export async function writeChunks(chunks: Chunks<string | Buffer>, out?: string): Promise<void> {
  try {
    await (isStdout(out) ? writeStdout(chunks) : writePath(inBatches(chunks), out));
  } catch (error) {
    if (errorCode(error) !== "EPIPE") throw fileError(error, "write", out ?? "standard output");
  }
}

async function writeStdout(chunks: Chunks<string | Buffer>): Promise<void> {
  // A failure reaches the callback below, but is also emitted, which would end the process if nothing listened.
  if (!process.stdout.listeners("error").includes(ignore)) process.stdout.on("error", ignore);
  let batch = "";
  let written = Promise.resolve();
  const flush = () => {
    if (batch !== "") written = writeOnce(batch);
    batch = "";
    written.catch(ignore);
  };
  try {
    for await (const chunk of chunks) {
      await written;
      if (typeof chunk !== "string") {
        flush();
        await writeOnce(chunk);
        continue;
      }
      // Rows that come together leave together, yet none waits for a later one.
      if (batch === "") setImmediate(flush);
      batch += chunk;
      if (batch.length >= BATCH_LENGTH) flush();
    }
  } finally {
    flush();
  }
  await written;
}

function writeOnce(chunk: string | Buffer): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(chunk, (error) => (error ? reject(error) : resolve()));
  });
}

function ignore(): void {}

/** A file is replaced only once its successor is complete. Devices and pipes cannot be replaced. */
async function writePath(chunks: Chunks<string | Buffer>, out: string): Promise<void> {
  const existing = await stat(out).catch(() => undefined);
  if (existing && (!existing.isFile() || /^\/dev\/(stderr|fd\/)/.test(out))) {
    return writeFile(out, chunks, { flag: "a" });
  }

  const target = existing ? await realpath(out) : out;
  const draft = join(dirname(target), `.wenmai-${crypto.randomUUID()}.tmp`);
  const discard = () => rmSync(draft, { force: true });
  process.once("exit", discard);
  try {
    await writeFile(draft, chunks, { flag: "wx", mode: existing?.mode });
    if (existing) await chmod(draft, existing.mode);
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(ignore);
    throw error;
  } finally {
    process.off("exit", discard);
  }
}

/** Each write to a file is a trip to another thread, too slow to make for every row. */
async function* inBatches(chunks: Chunks<string | Buffer>): AsyncGenerator<string | Buffer> {
  let batch = "";
  for await (const chunk of chunks) {
    if (typeof chunk === "string" && batch.length < BATCH_LENGTH) {
      batch += chunk;
    } else {
      yield batch;
      yield chunk;
      batch = "";
    }
  }
  yield batch;
}
