import { unescape as decode } from "node:querystring";
import { mapStream } from "../sources/peek.ts";
import { exactNumber, type Records } from "./table.ts";

const PARTITION = /(?<=^|\/)([^/=]+)=([^/]*)(?=\/)/g;

/** Spark and pandas split a table by a column, which then stands only in the folders' names: `city=Paris/`. */
export function withPartition(records: Records, path: string): Records {
  const { columns, entries, sheet } = records;
  const cells = Array.from(
    path.matchAll(PARTITION),
    ([, column, value]) => [decode(column), cellOf(decode(value))] as const,
  ).filter(([column]) => !columns?.includes(column));
  if (cells.length === 0 || sheet) return records;
  const partition = Object.fromEntries(cells);
  return {
    ...records,
    columns: columns && [...columns, ...Object.keys(partition)],
    entries: mapStream(entries, (batch) =>
      batch.map(({ fields }) => ({ fields: { ...partition, ...fields } })),
    ),
  };
}

function cellOf(value: string): unknown {
  if (value === "__HIVE_DEFAULT_PARTITION__") return null;
  return /^-?(?:0|[1-9]\d*)$/.test(value) ? exactNumber(value) : value;
}
