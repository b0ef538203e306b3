import { closeSync, fstatSync, lstatSync, mkdirSync, openSync, readSync, writevSync } from "node:fs";
import { dirname } from "node:path";
import { crc32 } from "node:zlib";

const KEY_BYTES = 32;
/** The key, then the length and the checksum of the value. */
const HEAD_BYTES = KEY_BYTES + 8;

/**
 * Keyed records that are read in the order in which they were written, and written over from where reading stopped.
 * A record that is torn, stale or from another process fails its key or checksum, so the file needs no lock or sync.
 */
export class RecordFile {
  private readonly path: string;
  private descriptor: number | undefined;
  private size = 0;
  private position = 0;

  constructor(path: string) {
    this.path = path;
    try {
      this.descriptor = this.open("r+");
      this.size = fstatSync(this.descriptor).size;
    } catch {
      // There is nothing to read. If there is nowhere to write either, `append` says why.
    }
  }

  get hasMore(): boolean {
    return this.position + HEAD_BYTES <= this.size;
  }

  /** The next record's value, if it is whole and has this key. */
  read(key: Buffer): Buffer | undefined {
    const head = this.bytesAt(this.position, HEAD_BYTES);
    const [start, length] = [this.position + HEAD_BYTES, head.readUInt32LE(KEY_BYTES)];
    if (!key.equals(head.subarray(0, KEY_BYTES)) || start + length > this.size) return undefined;
    const value = this.bytesAt(start, length);
    if (crc32(value) !== head.readUInt32LE(KEY_BYTES + 4)) return undefined;
    this.position = start + length;
    return value;
  }

  append(key: Buffer, value: Buffer): void {
    if (this.descriptor === undefined) {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      this.descriptor = this.open("w");
    }
    const head = Buffer.concat([key], HEAD_BYTES);
    head.writeUInt32LE(value.length, KEY_BYTES);
    head.writeUInt32LE(crc32(value), KEY_BYTES + 4);
    this.position += writevSync(this.descriptor, [head, value], this.position);
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }

  /** In a shared place such as /tmp, another user could have made the folder, to read results or to plant them. */
  private open(flags: string): number {
    const folder = lstatSync(dirname(this.path));
    if (!folder.isDirectory() || folder.uid !== (process.getuid?.() ?? folder.uid))
      throw new Error(`${dirname(this.path)} is not a folder of your own`);
    return openSync(this.path, flags, 0o600);
  }

  private bytesAt(position: number, length: number): Buffer {
    const bytes = Buffer.alloc(length);
    if (this.descriptor !== undefined) readSync(this.descriptor, bytes, 0, length, position);
    return bytes;
  }
}
