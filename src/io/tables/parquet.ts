import { confine } from "../../compute/confined/confine.ts";
import { lengthOf } from "../../compute/confined/length.ts";
import { LIMITS } from "../../core/limits.ts";
import { parserError } from "../messages.ts";
import { gather } from "../sources/bytes.ts";
import { checkCount, checkWholeFileSize, STREAM_IT } from "../sources/size-checks.ts";
import type { Fields, Source, WholeFile } from "../sources/source.ts";
import { jsonSafe } from "./json-safe.ts";

export async function* readParquet({ bytes, name, options: { signal } }: Source): AsyncGenerator<Fields> {
  const file = { data: Buffer.concat(await gather(bytes, name)), name };
  const refusal = `${name} takes more than ${LIMITS.parquetMemoryBytes / 1e9} GB of memory to decode. Export it again, with smaller row groups.`;
  const terms = { bytes: LIMITS.parquetMemoryBytes, seconds: Infinity, refusal, signal };
  try {
    yield* confine({ module: import.meta.url, run: decodeParquet }, file, terms);
  } catch (error) {
    signal?.throwIfAborted();
    throw parserError(error, name, "Parquet", "Copy or export it again.");
  }
}

/** Holds one row group at a time, as columns, which take a fraction of the memory that rows would. */
export async function* decodeParquet({ data, name }: WholeFile): AsyncGenerator<Fields> {
  const { parquetScan, parquetSchema } = await import("hyparquet");
  const { compressors: usual, decompressLz4Raw } = await import("hyparquet-compressors");
  // The library fails on an empty block, which is what pyarrow writes for a column of nulls.
  const LZ4_RAW = (block: Uint8Array, length: number) =>
    length === 0 ? new Uint8Array() : decompressLz4Raw(block, length);
  const { metadata, ranges, readColumn } = await parquetScan({
    file: new Uint8Array(data).buffer,
    compressors: { ...usual, LZ4_RAW },
  });
  const names = parquetSchema(metadata).children.map(({ element }) => element.name);
  const place = `A row group of ${name}`;
  for (const group of metadata.row_groups) {
    checkWholeFileSize(Number(group.total_byte_size), place);
    checkCount(Number(group.num_rows) * group.columns.length, LIMITS.values, place, "cells", STREAM_IT);
  }
  for (const range of ranges) {
    const columns = await Promise.all(names.map((column) => readColumn({ column, ...range })));
    // An entry of a dictionary takes its room once, however many rows repeat it.
    checkWholeFileSize(lengthOf(columns), place);
    const rows = range.rowEnd - range.rowStart;
    if (columns.some(({ length }) => length < rows)) throw new Error("a column is cut short");
    for (let row = 0; row < rows; row++)
      yield Object.fromEntries(names.map((column, i) => [column, jsonSafe(columns[i][row])]));
  }
}
