/** The ways in which pandas and R write a table as one JSON object. */
import { findColumn } from "./field-names.ts";
import { columnNames } from "./rows.ts";
import { cellText, type Fields, recordMaker } from "./table.ts";

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The rows, if the object is a table. */
export function frameRecords(frame: Fields): Fields[] | undefined {
  const { columns, index, data } = frame;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    const recordOf = recordMaker(columnNames(columns.map(cellText)));
    return labelled(
      data.map((cells) => recordOf(cells, null)),
      Array.isArray(index) ? index : [],
    );
  }

  const [outer, parts] = [Object.keys(frame), Object.values(frame)];
  // One column: {"0": "…", "1": "…"}.
  const isSeries = new Set(outer.map((key) => key.replace(/\d+/g, ""))).size === 1 && parts.length > 1;
  if (isSeries && !parts.some((part) => part && typeof part === "object"))
    return labelled(
      parts.map((text) => ({ text })),
      outer,
    );
  const isNested = parts.length > 0 && parts.every(isObject);
  // Lists of one length may also be the splits of a data set, so only a text column shows them to be a table.
  const isLists =
    parts.length > 1 && parts.every((part) => Array.isArray(part) && part.length === (parts[0] as []).length);
  if (!isNested && !(isLists && hasText(outer))) return undefined;
  const inner = Object.keys(parts[0] as Fields);
  if (isNested && !areColumns(outer, inner)) return labelled(parts, outer);
  const recordOf = recordMaker(outer);
  return labelled(
    inner.map((row) =>
      recordOf(
        parts.map((part) => (part as Fields)[row]),
        null,
      ),
    ),
    inner,
  );
}

const hasText = (keys: readonly string[]) => findColumn(keys, "text", {}) !== undefined;
const areNumbers = (keys: readonly string[]) => keys.every((key) => /^-?\d+$/.test(key));

/** Whether it is {column: {row: cell}}, and not {row: {column: cell}}. Failing names, a table is longer than wide. */
function areColumns(outer: readonly string[], inner: readonly string[]): boolean {
  if (areNumbers(outer) !== areNumbers(inner)) return areNumbers(inner);
  return hasText(outer) === hasText(inner) ? outer.length < inner.length : hasText(outer);
}

/** Keeps the rows' labels, unless they only count them. */
function labelled(rows: Fields[], labels: readonly unknown[]): Fields[] {
  if (labels.every((label, i) => String(label) === String(i))) return rows;
  return rows.map((row, i) => ({ index: labels[i], ...row }));
}
