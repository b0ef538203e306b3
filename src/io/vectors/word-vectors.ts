import { stat } from "node:fs/promises";
import { LIMITS } from "../../core/limits.ts";
import type { RunOptions } from "../../core/run.ts";
import { nameOf, readBytes } from "../sources/bytes.ts";
import { peekBytes } from "../sources/peek.ts";
import { checkVectorEntryLength } from "../sources/size-checks.ts";
import { BinaryParser } from "./word-vectors/binary.ts";
import { sniffLayout } from "./word-vectors/layout.ts";
import { VectorTable } from "./word-vectors/table.ts";
import { TextParser } from "./word-vectors/text.ts";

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
    const parser = layout.binary ? new BinaryParser(table, name) : new TextParser(table, layout, name);

    let skip = layout.start;
    let unfinished = Buffer.alloc(0);
    for await (const chunk of bytes) {
      run.signal?.throwIfAborted();
      const entries = Buffer.concat([unfinished, chunk.subarray(skip)]);
      skip = Math.max(0, skip - chunk.length);
      unfinished = entries.subarray(parser.parse(entries));
      checkVectorEntryLength(unfinished.length, parser.place);
    }
    parser.finish(unfinished);
    table.checkComplete(parser.place);
    return table;
  } finally {
    await file.return(undefined);
  }
}

/** Counts bytes on disk, since GloVe does not say how many words will come, nor gzip how much text. */
async function progressReporter(path: string, { onProgress }: RunOptions): Promise<(done: number) => void> {
  const size = (await stat(path).catch(() => undefined))?.size ?? 0;
  return (done) => onProgress?.({ stage: "Reading vectors", done, total: Math.max(done, size) });
}
