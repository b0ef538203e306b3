import { InputError } from "../../core/errors.ts";
import { message } from "../../core/messages/message.ts";
import { parserError } from "../messages.ts";
import { readWhole } from "../sources/bytes.ts";
import { mapStream } from "../sources/peek.ts";
import type { Source } from "../sources/source.ts";
import { type Archive, isXml, openZip } from "../sources/zip.ts";
import { chooseRoles } from "../tables/roles.ts";
import { rowReader } from "../tables/rows.ts";
import { NO_RECORDS, type Records } from "../tables/table.ts";
import { cellReader } from "./cells.ts";
import { readSheet } from "./sheet.ts";
import { formatsOf, openWorkbook, readPart } from "./workbook.ts";

type Sheet = ReturnType<typeof readSheet> & { readonly name: string };

/** A sheet with few rows, and five times fewer than another, is taken for its cover, notes or summary. */
const COVER = { rows: 50, share: 0.2 };

export async function readXlsx(source: Source): Promise<Records> {
  const workbook = await readWhole(source);
  const sheet = chooseSheet(readSheets(await openZip(workbook, source.name, isXml, "xlsx"), source), source);
  if (!sheet) return NO_RECORDS;
  const { columns, headings, headerRow, entriesOf } = rowReader(sheet.top, source);
  return {
    columns,
    headings,
    formats: sheet.formats.flatMap((format, i) => [[columns[i], format] as const]),
    sheet: { name: sheet.name, headerRow, columns },
    workbook,
    entries: mapStream([sheet.rows], entriesOf),
  };
}

/** The sheet that the user named, or else all that Excel shows. */
function readSheets(parts: Archive, { name, options }: Source): Sheet[] {
  try {
    const { sheets, is1904, stringsPath, stylesPath } = openWorkbook(parts);
    let wanted = sheets.filter(({ isShown }) => isShown);
    if (options.sheet !== undefined) {
      const { sheet } = options;
      wanted = [
        sheets.find((each) => each.name.toLowerCase() === sheet.toLowerCase()) ?? sheets[Number(sheet) - 1],
      ];
      if (!wanted[0])
        throw new InputError("tables.noSuchSheet", { name, sheet, sheets: sheets.map((each) => each.name) });
    }
    const readCell = cellReader(readPart(parts, stringsPath), formatsOf(readPart(parts, stylesPath)), is1904);
    return wanted
      .map((sheet) => ({ name: sheet.name, ...readSheet(readPart(parts, sheet.path), readCell, name) }))
      .filter(({ rows }) => rows.length > 0);
  } catch (error) {
    throw parserError(error, name, "xlsx");
  }
}

/** The sheet that we labelled, or else the first with a column of text that is no cover and no lone list. */
function chooseSheet(sheets: readonly Sheet[], source: Source): Sheet | undefined {
  if (sheets.length < 2) return sheets[0];
  const withText = sheets.filter((sheet) => hasText(sheet, source));
  const longest = Math.max(...withText.map(({ rows }) => rows.length));
  const long = withText.filter(({ rows }) => rows.length >= Math.min(COVER.rows, COVER.share * longest));
  const labelled = withText.find(({ top }) => top.some(({ cells }) => cells.includes("topic_label")));
  const chosen = labelled ?? long.find(({ top }) => top[0].cells.length > 1) ?? long[0] ?? sheets[0];
  const others = sheets.flatMap((sheet) => (sheet === chosen ? [] : sheet.name));
  source.note(message("tables.sheet", { name: source.name, sheet: chosen.name, others }));
  return chosen;
}

function hasText({ top }: Sheet, source: Source): boolean {
  try {
    const { columns, entriesOf } = rowReader(top, { ...source, note() {} });
    const records = entriesOf(top).map(({ fields }) => fields);
    return records.length > 0 && chooseRoles(columns, records, source.options).text !== undefined;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
