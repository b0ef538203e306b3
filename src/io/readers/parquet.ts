import { parquetMetadata, parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { gather } from "../bytes.ts";
import { checkCount, checkWholeFileSize, LIMITS, STREAM_IT } from "../limits.ts";
import { parserError } from "../messages.ts";
import type { Fields, Source } from "../source.ts";
import { jsonSafe } from "./json-safe.ts";

/** Decodes one row group at a time. */
export async function* readParquet({ bytes, name }: Source): AsyncGenerator<Fields> {
  const file = await new Blob(await gather(bytes, name)).arrayBuffer();
  try {
    const metadata = parquetMetadata(file);
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      checkWholeFileSize(Number(group.total_byte_size), `A row group of ${name}`);
      const cells = Number(group.num_rows) * group.columns.length;
      checkCount(cells, LIMITS.values, `A row group of ${name}`, "cells", STREAM_IT);
      const rowEnd = rowStart + Number(group.num_rows);
      for (const row of await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd })) {
        yield jsonSafe(row) as Fields;
      }
      rowStart = rowEnd;
    }
  } catch (error) {
    throw parserError(error, name, "Parquet", "Copy or export it again.");
  }
}
