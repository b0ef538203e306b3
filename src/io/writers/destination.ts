import { realpath, stat, writeFile } from "node:fs/promises";
import { errorCode, fileError } from "../messages.ts";
import { peek } from "../sources/peek.ts";
import { replaceFile } from "./draft.ts";
import { spool } from "./spool.ts";

export type Chunks<T> = Iterable<T> | AsyncIterable<T>;

const BATCH_LENGTH = 1 << 16;

export function isStdout(out: string | undefined): out is undefined | "-" | "/dev/stdout" {
  return out === undefined || out === "-" || out === "/dev/stdout";
}

/** Writes to a file or standard output. A reader that stops early, as `head` does, is no error. */
export async function writeChunks(chunks: Chunks<string | Buffer>, out?: string): Promise<void> {
  try {
    if (isStdout(out)) return await writeStdout(chunks);
    const file = await replaceable(out);
    if (!file) return await writeFile(out, inBatches(chunks), { flag: "a" });
    await replaceFile(file.path, file.mode, (draft) => writeFile(draft, inBatches(chunks)));
  } catch (error) {
    if (errorCode(error) !== "EPIPE") throw fileError(error, "write", out ?? "standard output");
  }
}

/** Writes a body under a head of fixed length that is right only once the body has ended, such as a count. */
export async function writeWithHead(
  head: () => Buffer,
  body: AsyncIterable<Buffer>,
  out?: string,
): Promise<void> {
  const file = isStdout(out) ? undefined : await replaceable(out);
  if (!file) return writeChunks(headFirst(head, body), out);
  await replaceFile(file.path, file.mode, async (draft) => {
    await writeFile(draft, head());
    await writeFile(draft, body);
    await draft.writev([head()], 0);
  }).catch((error) => {
    throw fileError(error, "write", file.path);
  });
}

/** A pipe cannot go back to its start, so the body waits. */
async function* headFirst(head: () => Buffer, body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const [, ended] = await peek(spool(body), 1);
  yield head();
  yield* ended;
}

/** Where a new or regular file lies. Devices and pipes cannot be replaced. */
async function replaceable(out: string): Promise<{ path: string; mode?: number } | undefined> {
  const existing = await stat(out).catch(() => undefined);
  if (!existing) return { path: out };
  if (!existing.isFile() || /^\/dev\/(stderr|fd\/)/.test(out)) return undefined;
  return { path: await realpath(out), mode: existing.mode };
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
