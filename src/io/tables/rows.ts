import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { message } from "../../core/messages/message.ts";
import { checkCount } from "../sources/size-checks.ts";
import type { Source } from "../sources/source.ts";
import { type Cells, chooseHeader, type TableRow, width } from "./header.ts";
import { cellText, type Entry, type Fields, isBlank, recordMaker } from "./table.ts";

/** Finds the header among the top rows of a CSV file or a sheet, and gives a way to turn rows into records. */
export function rowReader(top: readonly TableRow[], source: Source) {
  const { name, note } = source;
  const [header, end] = chooseHeader(top, source);
  checkCount(header.cells.length, LIMITS.columns, "columns", name);
  const written = (header.shown ?? header.cells).map(cellText);
  const columns = columnNames(written);
  const headings = columns.flatMap((column, i) =>
    header.line === 0 || column === written[i] ? [] : [[column, written[i]] as const],
  );
  // Spreadsheets pad tables with columns that have neither a name nor a value.
  const padding = new Set(headings.flatMap(([column, heading]) => (isBlank(heading) ? column : [])));
  const recordOf = recordMaker(columns);
  const fieldsOf = (cells: Cells): Fields =>
    padding.size === 0
      ? recordOf(cells)
      : Object.fromEntries(
          columns.flatMap((column, i) =>
            padding.has(column) && isBlank(cells[i]) ? [] : [[column, cells[i] ?? ""]],
          ),
        );

  function entriesOf(rows: readonly TableRow[]): Entry[] {
    const entries: Entry[] = [];
    for (const { line, cells, shown } of rows) {
      if (line <= end) continue;
      if (cells.length > columns.length && width(cells.slice(columns.length)) > 0)
        throw new InputError("tables.tooManyCells", {
          name,
          line,
          cells: cells.length,
          headings: columns.length,
        });
      if (isRepeated(header.cells, cells)) note(message("tables.repeatedHeader", { name, line }), "repeat");
      else entries.push({ fields: fieldsOf(cells), line, shown: shown && fieldsOf(shown) });
    }
    return entries;
  }

  if (top.every(({ line }) => line <= end)) note(message("tables.noRows", { name }));
  return { columns, headings, headerRow: header.line, entriesOf };
}

/** Joining files leaves the header of each, perhaps with its byte-order mark. */
function isRepeated(header: Cells, cells: Cells): boolean {
  return header.length > 1 && header.every((cell, i) => cellText(cell).trim() === cellText(cells[i]).trim());
}

/** Gives empty and repeated headings names of their own, so that no column is lost. */
export function columnNames(header: readonly string[]): string[] {
  const names = new Set<string>();
  const copies = new Map<string, number>();
  for (const [index, cell] of header.entries()) {
    const heading = cell.trim() || `column_${index + 1}`;
    let name = heading;
    while (names.has(name)) {
      copies.set(heading, (copies.get(heading) ?? 1) + 1);
      name = `${heading}_${copies.get(heading)}`;
    }
    names.add(name);
  }
  return [...names];
}
