import { createWriteStream, rmSync } from "node:fs";
import { mkdir, mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { crc32 } from "node:zlib";
import type { Entry, ZipFile } from "yauzl";
import { InputError } from "../core/errors.ts";
import { lazy } from "../core/lazy.ts";
import { fileError, reasonOf } from "../io/messages.ts";
import { readRange } from "./checkpoints/file.ts";
import { isInside, statIfAny } from "./paths.ts";

const MOST = { bytes: 4e9, files: 1000 };
const MARKER = /(?:^|\/)(?:wenmai|config)\.json$/;

const unpacked = new Map<string, Promise<string | undefined>>();

/** Weights are read from their files as they are needed, so these last as long as the process. */
const scratchFolder = lazy(async () => {
  const folder = await mkdtemp(join(tmpdir(), "wenmai-models-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
});

/** The folder that a zip of a model is unpacked to; undefined for any other file. */
export async function unzippedModel(path: string): Promise<string | undefined> {
  const stats = await statIfAny(path);
  if (!stats?.isFile() || stats.size < 4 || !startsAsZip(path)) return undefined;
  const key = JSON.stringify([resolve(path), stats.size, stats.ctimeMs]);
  const folder =
    unpacked.get(key) ??
    unzip(path).catch((error) => {
      unpacked.delete(key);
      throw error instanceof InputError
        ? error
        : new InputError("models.badZip", { path, reason: reasonOf(error) });
    });
  unpacked.set(key, folder);
  return folder;
}

function startsAsZip(path: string): boolean {
  try {
    return readRange(path, 0, 4).toString() === "PK\x03\x04";
  } catch (error) {
    throw fileError(error, "read", path);
  }
}

async function unzip(path: string): Promise<string | undefined> {
  const zip = await (await import("yauzl")).openPromise(path, { autoClose: false });
  try {
    if (zip.entryCount > MOST.files) throw new InputError("models.hugeZip", { path });
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) if (isInside(entry.fileName)) entries.push(entry);
    // The model may lie at the top or in a folder, and may hold other models.
    const [root] = entries
      .filter(({ fileName }) => MARKER.test(fileName))
      .map(({ fileName }) => fileName.slice(0, fileName.lastIndexOf("/") + 1))
      .sort((a, b) => a.length - b.length);
    if (root === undefined) return undefined;
    if (entries.reduce((bytes, entry) => bytes + entry.uncompressedSize, 0) > MOST.bytes)
      throw new InputError("models.hugeZip", { path });

    const folder = await mkdtemp(join(await scratchFolder(), "model-"));
    for (const entry of entries.filter(({ fileName }) => fileName.startsWith(root)))
      await extract(zip, entry, join(folder, entry.fileName.slice(root.length)));
    return folder;
  } finally {
    zip.close();
  }
}

/** yauzl checks an entry's size, but not its checksum. */
async function extract(zip: ZipFile, entry: Entry, file: string): Promise<void> {
  let checksum = 0;
  async function* summing(chunks: AsyncIterable<Buffer>) {
    for await (const chunk of chunks) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  }
  await mkdir(dirname(file), { recursive: true });
  await pipeline(await zip.openReadStreamPromise(entry), summing, createWriteStream(file));
  if (checksum !== entry.crc32) throw new Error(`${entry.fileName} is damaged`);
}
