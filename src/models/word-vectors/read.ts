import { stat } from "node:fs/promises";
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { RunOptions } from "../../core/run.ts";
import { nameOf, readBytes } from "../../io/sources/bytes.ts";
import { peekBytes } from "../../io/sources/peek.ts";
import { parseBinary, parseText } from "./entries.ts";
import { sniffLayout } from "./layout.ts";
import { VectorTable } from "./table.ts";

export interface WordVectors {
  readonly dimensions: number;
  /** The number of distinct words. */
  readonly size: number;
  /** Matches the word exactly. The result is a view of the stored vector: copy it before changing it. */
  vectorOf(word: string): Float32Array | undefined;
}

/** Reads word2vec, GloVe or fastText vectors. They are parsed as they arrive, so only the floats are held. */
export async function readWordVectors(path: string, run: RunOptions = {}): Promise<WordVectors> {
  const name = nameOf(path);
  const file = readBytes(path, run.signal, await progressReporter(path, run));
  try {
    const [head, bytes] = await peekBytes(file, LIMITS.vectorEntryBytes);
    const layout = sniffLayout(head, name);
    const table = new VectorTable(layout, name);
    const parse = layout.binary ? parseBinary : parseText;

    let skip = layout.start;
    let unfinished = Buffer.alloc(0);
    for await (const chunk of bytes) {
      run.signal?.throwIfAborted();
      const entries = Buffer.concat([unfinished, chunk.subarray(skip)]);
      skip = Math.max(0, skip - chunk.length);
      unfinished = entries.subarray(parse(entries, table));
      if (unfinished.length > LIMITS.vectorEntryBytes)
        throw new InputError("vectors.endless", { ...table.place, megabytes: LIMITS.vectorEntryBytes / 1e6 });
    }
    if (unfinished.length > 0 && layout.binary) throw new InputError("vectors.cutShort", table.place);
    // The last line need not end in a line feed.
    if (unfinished.length > 0) parseText(Buffer.concat([unfinished, Buffer.from("\n")]), table);
    table.checkComplete();
    return table;
  } finally {
    await file.return(undefined);
  }
}

/** Counts bytes on disk, since GloVe does not say how many words will come, nor gzip how much text. */
async function progressReporter(path: string, { onProgress }: RunOptions): Promise<(size: number) => void> {
  const total = (await stat(path).catch(() => undefined))?.size ?? 0;
  let done = 0;
  return (size) => {
    done += size;
    onProgress?.({ stage: "Reading vectors", done, total: Math.max(done, total) });
  };
}
