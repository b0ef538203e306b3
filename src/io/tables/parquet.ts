import { confine } from "../../compute/confined/confine.ts";
import { lengthOf } from "../../compute/confined/length.ts";
import { LIMITS } from "../../core/limits.ts";
import { message } from "../../core/messages/message.ts";
import { parserError } from "../messages.ts";
import { readWhole } from "../sources/bytes.ts";
import { checkCount } from "../sources/size-checks.ts";
import type { Source, WholeFile } from "../sources/source.ts";
import { type Records, recordMaker } from "./table.ts";

const BATCH_CELLS = 4096;

export async function readParquet(source: Source): Promise<Records> {
  const [{ name }, { signal }, data] = [source, source.options, await readWhole(source)];
  const refusal = message("files.tooCostly", { name, gigabytes: LIMITS.parquetMemoryBytes / 1e9 });
  const terms = { bytes: LIMITS.parquetMemoryBytes, seconds: Infinity, refusal, signal };
  const batches = confine({ module: import.meta.url, run: decodeParquet }, { data, name }, terms);
  const refuse = (error: unknown) => Promise.reject(signal?.reason ?? parserError(error, name, "parquet"));
  const [columns] = (await batches.next().catch(refuse)).value as string[][];
  const recordOf = recordMaker(columns);
  async function* entries() {
    try {
      for await (const rows of batches) yield rows.map((cells) => ({ fields: recordOf(cells, null) }));
    } catch (error) {
      await refuse(error);
    }
  }
  return { columns, entries: entries() };
}

/** Gives the header, and then batches of rows. It holds one row group at a time, as columns. */
export async function* decodeParquet({ data, name }: WholeFile): AsyncGenerator<unknown[][]> {
  const { parquetMetadata, parquetScan, parquetSchema } = await import("hyparquet");
  const { compressors: usual, decompressLz4Raw } = await import("hyparquet-compressors");
  const { cellReaders } = await import("./parquet-cells.ts");
  // The library fails on an empty block, which is what pyarrow writes for a column of nulls.
  const LZ4_RAW = (block: Uint8Array, length: number) =>
    length === 0 ? new Uint8Array() : decompressLz4Raw(block, length);
  const file = new Uint8Array(data).buffer;
  const metadata = parquetMetadata(file);
  const elements = parquetSchema(metadata).children.map(({ element }) => element);
  const readers = await cellReaders(elements, metadata);
  const { ranges, readColumn } = await parquetScan({
    file,
    metadata,
    utf8: false,
    compressors: { ...usual, LZ4_RAW },
  });
  const checkSize = (size: number) => checkCount(size, LIMITS.wholeFileBytes, "rowGroup", name);
  for (const group of metadata.row_groups) checkSize(Number(group.total_byte_size));

  // pandas stores a named index of consecutive numbers only as its start and step.
  const pandas = metadata.key_value_metadata?.find(({ key }) => key === "pandas")?.value ?? "{}";
  const indexes: { name: string; start: number; step: number }[] = JSON.parse(pandas).index_columns ?? [];
  const counted = indexes.filter((index) => index.name);
  yield [[...counted, ...elements].map((column) => String(column.name))];
  const step = Math.ceil(BATCH_CELLS / elements.length);
  for (const range of ranges) {
    const columns = await Promise.all(
      elements.map((element) => readColumn({ column: element.name, ...range })),
    );
    // An entry of a dictionary takes its room once, however many rows repeat it.
    checkSize(lengthOf(columns.filter((_, i) => !/^(?:INT|FLOAT|DOUBLE|BOOL)/.test(elements[i].type ?? ""))));
    const count = range.rowEnd - range.rowStart;
    if (columns.some(({ length }) => length < count)) throw new Error("a column is cut short");
    const rowAt = (row: number) => [
      ...counted.map((index) => index.start + index.step * (range.rowStart + row)),
      ...columns.map((cells, i) => readers[i](cells[row])),
    ];
    for (let row = 0; row < count; row += step)
      yield Array.from({ length: Math.min(step, count - row) }, (_, i) => rowAt(row + i));
  }
}
