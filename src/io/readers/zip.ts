import { gather } from "../bytes.ts";
import { checkWholeFileSize } from "../limits.ts";
import type { Source } from "../source.ts";

/** Gathers an Office file, which is a zip archive. One too large is refused before it is inflated. */
export async function gatherZip({ bytes, name }: Source): Promise<Buffer> {
  const file = Buffer.concat(await gather(bytes, name));
  checkWholeFileSize(unzippedSize(file), name);
  return file;
}

/** Adds up the sizes in a zip file's directory. */
function unzippedSize(zip: Buffer): number {
  const end = zip.lastIndexOf("PK\x05\x06");
  if (end < 0 || end + 22 > zip.length) return 0;
  let total = 0;
  for (let entry = zip.readUInt32LE(end + 16); entry + 46 <= end; ) {
    const size = zip.readUInt32LE(entry + 24);
    // All ones means that the size is kept elsewhere, as some writers do even for small files.
    if (size !== 0xffffffff) total += size;
    entry += 46 + zip.readUInt16LE(entry + 28) + zip.readUInt16LE(entry + 30) + zip.readUInt16LE(entry + 32);
  }
  return total;
}
