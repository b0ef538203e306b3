import { buffer } from "node:stream/consumers";
import { zipSync } from "fflate";
import { type Entry, fromBufferPromise } from "yauzl";
import { gather } from "./bytes.ts";
import { checkWholeFileSize } from "./size-checks.ts";
import type { Source } from "./source.ts";

/** The XML files in an Office file, by path. */
export type Parts = Map<string, Buffer>;

/**
 * Inflates the text of an Office file, and leaves its pictures. The parsers would inflate anything, however large,
 * so they get only what has been through here, where a size that the archive misstates is an error.
 */
export async function unzipParts({ bytes, name }: Source): Promise<Parts> {
  const file = Buffer.concat(await gather(bytes, name));
  if (file.length === 0) throw new Error("it is empty");
  if (!file.includes("PK\x05\x06")) throw new Error("it is encrypted, damaged or in another format");
  const zip = await fromBufferPromise(file);
  const entries: Entry[] = [];
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    if (!/\.(?:xml|rels)$/i.test(entry.fileName)) continue;
    size += entry.uncompressedSize;
    checkWholeFileSize(size, name);
    entries.push(entry);
  }
  const parts: Parts = new Map();
  for (const entry of entries)
    parts.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
  return parts;
}

/** An archive of the parts, not compressed. */
export function zipParts(parts: Parts): Buffer {
  return Buffer.from(zipSync(Object.fromEntries(parts), { level: 0 }).buffer);
}
