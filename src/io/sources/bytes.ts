import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError } from "../../core/errors.ts";
import { errorCode, fileError, reasonOf } from "../messages.ts";
import { peekBytes } from "./peek.ts";
import { checkWholeFileSize } from "./size-checks.ts";

const CHUNK_SIZE = 1 << 18;

export function isStdin(path: string): boolean {
  return path === "-" || path === "/dev/stdin";
}

/** What messages call an input. */
export function nameOf(path: string): string {
  return isStdin(path) ? "standard input" : path;
}

/**
 * The content of a file or of standard input. Gzip is known by its signature, so that it works in a pipe.
 * `onRead` hears how many bytes have been read so far, before decompression.
 */
export async function* readBytes(
  path: string,
  signal?: AbortSignal,
  onRead?: (total: number) => void,
): AsyncGenerator<Buffer> {
  const file = isStdin(path) ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_SIZE });
  // Destroying the stream also ends a wait on a silent pipe.
  const stop = () => file.destroy();
  signal?.addEventListener("abort", stop);
  try {
    signal?.throwIfAborted();
    const [head, bytes] = await peekBytes(onRead ? counted(file, onRead) : file, 2);
    const gzipped = head[0] === 0x1f && head[1] === 0x8b;
    // The pipeline's errors surface through its last stream, which leaves the callback nothing to do.
    yield* gzipped ? pipeline(bytes, createGunzip({ chunkSize: CHUNK_SIZE }), () => {}) : bytes;
  } catch (error) {
    signal?.throwIfAborted();
    if (!errorCode(error).startsWith("Z_")) throw fileError(error, "read", nameOf(path));
    throw new InputError(
      `The gzip data in ${nameOf(path)} is damaged or cut short (${reasonOf(error)}). Copy or compress it again.`,
    );
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}

async function* counted(
  chunks: AsyncIterable<Buffer>,
  onRead: (total: number) => void,
): AsyncGenerator<Buffer> {
  let total = 0;
  for await (const chunk of chunks) {
    total += chunk.length;
    onRead(total);
    yield chunk;
  }
}

/** Gathers a file of a format that cannot be parsed piece by piece. */
export async function gather<T extends Buffer | string>(
  stream: AsyncIterable<T>,
  name: string,
): Promise<T[]> {
  const chunks: T[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    checkWholeFileSize(size, name);
    chunks.push(chunk);
  }
  return chunks;
}
