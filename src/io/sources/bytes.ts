import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { LIMITS } from "../../core/limits.ts";
import { errorCode, fileError, parserError } from "../messages.ts";
import { peekBytes } from "./peek.ts";
import { checkCount } from "./size-checks.ts";
import type { Source } from "./source.ts";

const CHUNK_SIZE = 1 << 18;

export function isStdin(path: string): boolean {
  return path === "-" || path === "/dev/stdin";
}

/** What messages call an input. */
export function nameOf(path: string): string {
  return isStdin(path) ? "standard input" : path;
}

/** The content of a file or of standard input. `onRead` hears the size of each piece, before decompression. */
export async function* readBytes(
  path: string,
  signal?: AbortSignal,
  onRead?: (size: number) => void,
): AsyncGenerator<Buffer> {
  const file = isStdin(path) ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_SIZE });
  // Destroying the stream also ends a wait on a silent pipe.
  const stop = () => file.destroy();
  signal?.addEventListener("abort", stop);
  if (onRead) file.pause().on("data", (chunk: Buffer) => onRead(chunk.length));
  try {
    signal?.throwIfAborted();
    yield* gunzipped(file, nameOf(path));
  } catch (error) {
    signal?.throwIfAborted();
    throw fileError(error, "read", nameOf(path));
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}

/** Gzip is known by its signature, so that it works in a pipe. */
export async function* gunzipped(chunks: AsyncIterable<Buffer>, name: string): AsyncGenerator<Buffer> {
  const [head, bytes] = await peekBytes(chunks, 2);
  if (head[0] !== 0x1f || head[1] !== 0x8b) return yield* bytes;
  try {
    // The pipeline's errors surface through its last stream, which leaves the callback nothing to do.
    yield* pipeline(bytes, createGunzip({ chunkSize: CHUNK_SIZE }), () => {});
  } catch (error) {
    throw errorCode(error).startsWith("Z_") ? parserError(error, name, "gzip") : error;
  }
}

/** Gathers a file of a format that cannot be parsed piece by piece. */
export async function gather<T extends Buffer | string>(
  stream: AsyncIterable<T>,
  name: string,
  most: number = LIMITS.wholeFileBytes,
): Promise<T[]> {
  const chunks: T[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    checkCount(size, most, "bytes", name);
    chunks.push(chunk);
  }
  return chunks;
}

export async function readWhole({ bytes, name }: Source): Promise<Buffer> {
  return Buffer.concat(await gather(bytes, name));
}
