import { createHash, randomUUID } from "node:crypto";
import { mkdir, open, readdir, rm, stat, utimes } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { lazy } from "../core/lazy.ts";
import { writeChunks } from "../io/writers/destination.ts";

const KEY_BYTES = 16;
const MAX_BYTES = 2e9;
/** What a file takes on disk, at least. */
const BLOCK_BYTES = 4096;

export function cacheFolder(): string {
  const { WENMAI_CACHE, XDG_CACHE_HOME } = process.env;
  return join(WENMAI_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "wenmai"), "vectors");
}

export const digest = (text: string) =>
  createHash("sha256")
    .update(text, "utf16le")
    .digest("hex")
    .slice(0, 2 * KEY_BYTES);

interface Place {
  readonly file: string;
  readonly offset: number;
}

/**
 * Vectors on disk, by the digest of their text; no text is kept. Each write makes a file that never changes, so
 * processes can share the folder: the keys, then each vector with its checksum. Files least recently used go first.
 */
export class VectorCache {
  private readonly folder: string;
  private readonly prefix: string;
  private readonly recordBytes: number;
  private readonly maxBytes: number;
  private readonly index = lazy(() => this.readIndex());
  private bytesSinceTrim = Infinity;

  /** `identity` is everything but the text that decides a vector. */
  constructor(identity: string, dimensions: number, folder = cacheFolder(), maxBytes = MAX_BYTES) {
    this.folder = folder;
    this.prefix = digest(identity);
    this.recordBytes = 4 + 4 * dimensions;
    this.maxBytes = maxBytes;
  }

  /** The vectors that are there and intact. */
  async read(keys: Iterable<string>): Promise<Map<string, Float32Array>> {
    const index = await this.index();
    const byFile = new Map<string, [key: string, offset: number][]>();
    for (const key of keys) {
      const place = index.get(key);
      if (place && !byFile.get(place.file)?.push([key, place.offset]))
        byFile.set(place.file, [[key, place.offset]]);
    }
    const found = new Map<string, Float32Array>();
    for (const [file, wanted] of byFile) {
      const first = Math.min(...wanted.map(([, offset]) => offset));
      const bytes = await readPart(
        file,
        first,
        Math.max(...wanted.map(([, offset]) => offset)) + this.recordBytes - first,
      );
      for (const [key, offset] of wanted) {
        const record = bytes.subarray(offset - first, offset - first + this.recordBytes);
        if (record.length < this.recordBytes || record.readUInt32LE() !== checksum(key, record.subarray(4)))
          continue;
        found.set(key, new Float32Array(record.buffer, record.byteOffset + 4, this.recordBytes / 4 - 1));
      }
      await utimes(file, new Date(), new Date()).catch(() => {});
    }
    return found;
  }

  /** Keeps up to some thousands of vectors. */
  async write(vectors: ReadonlyMap<string, Float32Array>): Promise<void> {
    const records = [...vectors].flatMap(([key, { buffer, byteOffset, byteLength }]) => {
      const [head, body] = [Buffer.alloc(4), Buffer.from(buffer, byteOffset, byteLength)];
      head.writeUInt32LE(checksum(key, body));
      return [head, body];
    });
    const keys = Buffer.from([...vectors.keys()].join(""), "hex");
    const bytes = Buffer.concat([keys, ...records]);
    const file = join(this.folder, `${this.prefix}-${randomUUID()}.vectors`);
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await writeChunks([bytes], file);
    this.addTo(await this.index(), file, keys);
    this.bytesSinceTrim += bytes.length + BLOCK_BYTES;
    if (this.bytesSinceTrim > this.maxBytes / 100) await this.trim();
  }

  private async readIndex(): Promise<Map<string, Place>> {
    const index = new Map<string, Place>();
    for (const { file, size } of await this.list(this.prefix)) {
      this.addTo(
        index,
        file,
        await readPart(file, 0, KEY_BYTES * Math.floor(size / (KEY_BYTES + this.recordBytes))),
      );
    }
    return index;
  }

  private addTo(index: Map<string, Place>, file: string, keys: Buffer): void {
    for (let at = 0; at < keys.length; at += KEY_BYTES) {
      index.set(keys.toString("hex", at, at + KEY_BYTES), {
        file,
        offset: keys.length + (at / KEY_BYTES) * this.recordBytes,
      });
    }
  }

  private async trim(): Promise<void> {
    this.bytesSinceTrim = 0;
    let total = 0;
    for (const { file, size } of (await this.list("")).reverse()) {
      total += size + BLOCK_BYTES;
      if (total > this.maxBytes) await rm(file, { force: true });
    }
  }

  /** Least recently used first. Another process may remove a file at any time. */
  private async list(prefix: string) {
    const names = (await readdir(this.folder).catch(() => [])).filter(
      (name) => name.startsWith(prefix) && name.endsWith(".vectors"),
    );
    const files = await Promise.all(
      names
        .map((name) => join(this.folder, name))
        .map((file) =>
          stat(file).then(
            ({ size, mtimeMs }) => [{ file, size, mtimeMs }],
            () => [],
          ),
        ),
    );
    return files.flat().sort((a, b) => a.mtimeMs - b.mtimeMs);
  }
}

const checksum = (key: string, vector: Buffer) => crc32(vector, crc32(key));

/** A file that has gone reads as empty. */
async function readPart(file: string, position: number, length: number): Promise<Buffer> {
  const handle = await open(file).catch(() => undefined);
  const buffer = Buffer.from(new ArrayBuffer(length));
  try {
    return buffer.subarray(0, (await handle?.read(buffer, 0, length, position))?.bytesRead ?? 0);
  } finally {
    await handle?.close();
  }
}
