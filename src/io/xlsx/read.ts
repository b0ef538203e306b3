import { Readable } from "node:stream";
import readWorkbook from "read-excel-file/node";
import { InputError } from "../../core/errors.ts";
import { parserError, quoteAll } from "../messages.ts";
import type { Fields, Source } from "../sources/source.ts";
import { unzipParts, zipParts } from "../sources/zip.ts";
import { jsonSafe } from "../tables/json-safe.ts";
import { findHeader, type TableRow, tableRecords, width } from "../tables/table.ts";
import { checkExtents, keepLeadingZeros } from "./parts.ts";

interface Sheet {
  readonly name: string;
  readonly rows: readonly TableRow[];
}

export async function* readXlsx(source: Source): AsyncGenerator<Fields> {
  const sheet = chooseSheet(await readSheets(source), source);
  yield* tableRecords(Readable.from(sheet?.rows ?? []), source);
}

async function readSheets(source: Source): Promise<Sheet[]> {
  const parseNumber = (digits: string) => (/^-?\d+$/.test(digits) ? BigInt(digits) : Number(digits));
  try {
    const parts = await unzipParts(source);
    checkExtents(parts, source.name);
    keepLeadingZeros(parts);
    return (await readWorkbook(zipParts(parts), { trim: false, parseNumber })).map(({ sheet, data }) => ({
      name: sheet,
      rows: data
        .map((cells, i) => ({ line: i + 1, cells: cells.map(jsonSafe) }))
        .filter((row) => width(row.cells) > 0),
    }));
  } catch (error) {
    source.options.signal?.throwIfAborted();
    throw parserError(
      error,
      source.name,
      "an Excel workbook",
      "Save it as .xlsx, without a password, or as CSV.",
    );
  }
}

/** The sheet that the user named, or else the first with a text column: a cover or notes often come before it. */
function chooseSheet(sheets: readonly Sheet[], { name, options, note }: Source): Sheet | undefined {
  const namesOf = (some: readonly Sheet[]) => quoteAll(some.map((sheet) => sheet.name));
  if (options.sheet !== undefined) {
    const wanted = options.sheet.toLowerCase();
    const named = sheets.find((sheet) => sheet.name.toLowerCase() === wanted) ?? sheets[Number(wanted) - 1];
    if (named) return named;
    throw new InputError(`${name} has no sheet "${options.sheet}". Give --sheet one of: ${namesOf(sheets)}.`);
  }

  const filled = sheets.filter(({ rows }) => rows.length > 0);
  const headerWidth = ({ rows }: Sheet) => {
    const table = rows.map((row) => row.cells);
    return width(table[findHeader(table, options) ?? -1] ?? []);
  };
  const chosen = filled.find((sheet) => headerWidth(sheet) > 1) ?? filled.find(headerWidth) ?? filled[0];
  if (filled.length > 1) {
    const others = filled.filter((sheet) => sheet !== chosen);
    note(`Read sheet ${namesOf([chosen])} of ${name}, not ${namesOf(others)}. Choose with --sheet.`);
  }
  return chosen;
}
