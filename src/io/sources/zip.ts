import { isUtf8 } from "node:buffer";
import { zipSync } from "fflate";
import { type Entry, fromBufferPromise, validateFileName } from "yauzl";
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Parsed } from "../../core/messages/en/files.ts";
import { parserError } from "../messages.ts";
import { checkCount } from "./size-checks.ts";

/** The files of an archive, by path. No path leads out of the archive's folder. */
export type Archive = Map<string, Buffer>;

/** The parts of an Office file that hold its text. */
export const isXml = (path: string) => /\.(?:xml|rels)$/i.test(path);

/** Unpacks the files that are `wanted`, within the limit on size. `format` is what a damaged archive should have been. */
export async function openZip(
  bytes: Buffer,
  name: string,
  wanted: (path: string) => boolean = () => true,
  format: Parsed = "zip",
): Promise<Archive> {
  try {
    const archive = await fromBufferPromise(bytes, { decodeStrings: false });
    const entries = new Map<string, Entry>();
    let size = 0;
    for await (const entry of archive.eachEntry()) {
      const path = pathOf(entry);
      if (path.endsWith("/") || !wanted(path)) continue;
      if (entry.isEncrypted()) throw new InputError("files.encrypted", { name });
      size += entry.uncompressedSize;
      checkCount(size, LIMITS.wholeFileBytes, "bytes", name);
      entries.set(path, entry);
    }
    const files: Archive = new Map();
    for (const [path, entry] of entries)
      files.set(path, Buffer.concat(await (await archive.openReadStreamPromise(entry)).toArray()));
    return files;
  } catch (error) {
    throw parserError(error, name, format);
  }
}

/** macOS writes names in UTF-8 without saying so, and Chinese Windows in GBK. */
function pathOf({ fileNameRaw }: Entry): string {
  const path = new TextDecoder(isUtf8(fileNameRaw) ? "utf-8" : "gb18030")
    .decode(fileNameRaw)
    .replaceAll("\\", "/");
  const fault = validateFileName(path);
  if (fault) throw new Error(fault);
  return path;
}

/** The date is fixed, so that the same files give the same bytes. */
export function zip(files: ReadonlyMap<string, Uint8Array>, level: 0 | 1 = 1): Buffer {
  return Buffer.from(zipSync(Object.fromEntries(files), { level, mtime: "2000-01-01T00:00" }).buffer);
}
