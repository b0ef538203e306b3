import { InputError } from "../../core/errors.ts";
import { gather } from "../bytes.ts";
import { checkWholeFileSize } from "../limits.ts";
import { reasonOf } from "../messages.ts";
import type { Fields, Source } from "../source.ts";
import { jsonSafe } from "./json-safe.ts";

/** Decodes one row group at a time. */
export async function* readParquet({ bytes, name }: Source): AsyncGenerator<Fields> {
  const [{ parquetMetadata, parquetReadObjects }, { compressors }] = await Promise.all([
    import("hyparquet"),
    import("hyparquet-compressors"),
  ]);
  const file = await new Blob(await gather(bytes, name)).arrayBuffer();
  try {
    const metadata = parquetMetadata(file);
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      checkWholeFileSize(Number(group.total_byte_size), `A row group of ${name}`);
      const rowEnd = rowStart + Number(group.num_rows);
      for (const row of await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd })) {
        yield jsonSafe(row) as Fields;
      }
      rowStart = rowEnd;
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`Cannot read ${name} as Parquet (${reasonOf(error)}). Copy or export it again.`);
  }
}
