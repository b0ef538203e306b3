import { type FileHandle, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileError } from "../messages.ts";

const HELD_BYTES = 1 << 22;

/** Gives the same chunks back, but none before the last has come. All but the first few wait on disk. */
export async function* spool(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const held: Buffer[] = [];
  const sizes: number[] = [];
  let length = 0;
  let file: FileHandle | undefined;
  try {
    for await (const chunk of chunks) {
      length += chunk.length;
      if (length <= HELD_BYTES) {
        held.push(chunk);
        continue;
      }
      file ??= await openNameless().catch(refuse);
      await file.appendFile(chunk).catch(refuse);
      sizes.push(chunk.length);
    }
    yield* held;
    if (file) yield* readBack(file, sizes);
  } finally {
    await file?.close();
  }
}

/** Without a name, the file is seen by nobody else, and is gone however the process ends. */
async function openNameless(): Promise<FileHandle> {
  const path = join(tmpdir(), `wenmai-${crypto.randomUUID()}`);
  const file = await open(path, "wx+", 0o600);
  await rm(path);
  return file;
}

async function* readBack(file: FileHandle, sizes: readonly number[]): AsyncGenerator<Buffer> {
  let position = 0;
  for (const size of sizes) {
    const { buffer } = await file.read(Buffer.alloc(size), 0, size, position);
    position += size;
    yield buffer;
  }
}

function refuse(error: unknown): never {
  throw fileError(error, "write", `${tmpdir()} (TMPDIR)`);
}
