import { quoted, quotedList } from "../format.ts";
import type { Wordings } from "../wording.ts";
import { placeOf } from "./files.ts";

type File = { name: string };
type Place = File & { line: number };
type Columns = File & { columns: readonly string[] };
type Roles = Partial<Record<"text" | "title" | "id" | "date", string>>;

export const tables = {
  "tables.columns": ({ name, text = "", ...others }: File & Roles) => {
    const rest = Object.entries(others).flatMap(([role, column]) =>
      column ? `the ${role} from ${quoted(column)}` : [],
    );
    const all = [`the text from ${quoted(text)}`, ...rest];
    return `In ${name}, took ${[all.slice(0, -1).join(", "), all.at(-1)].filter(Boolean).join(" and ")}.`;
  },
  "tables.noTextField": ({ name, columns, isHeaded }: Columns & { isHeaded: boolean }, option) =>
    `Found no text field in ${name}. Give ${option("textField")} one of: ${quotedList(columns)}.` +
    (isHeaded ? ` If those are not headings, add ${option("noHeader")}.` : ""),
  "tables.noSuchField": ({ name, role, field, columns }: Columns & { role: string; field: string }, option) =>
    `${name} has no field ${quoted(field)}. Give ${option(`${role}Field`)} one of: ${quotedList(columns)}.`,
  "tables.sideTable": ({ name }: File, option) =>
    `${name} seems to describe the texts beside it. To read it too, name its text column with ${option("textField")}.`,
  "tables.recordWithoutText": ({ name, number }: File & { number: number }) =>
    `Record ${number} of ${name} has no text field. Such records are blank.`,
  "tables.nested": (cell: File & { number: number; role: string; column: string }, option) =>
    `In record ${cell.number} of ${cell.name}, ${quoted(cell.column)} holds nested data, not text. Flatten it, or choose another field with ${option(`${cell.role}Field`)}.`,

  "tables.caption": ({ name, line }: Place) =>
    `Took line ${line} of ${name} as its header and skipped what is above.`,
  "tables.furtherHeadings": ({ name, line }: Place) =>
    `Skipped the further rows of headings in ${name}, down to line ${line}.`,
  "tables.repeatedHeader": ({ name, line }: Place) =>
    `Skipped the header where it is repeated, first on line ${line} of ${name}.`,
  "tables.headingOrDocument": ({ name, heading }: File & { heading: string }, option) =>
    `The first row of ${name}, ${quoted(heading)}, may be a document or a heading. Pass ${option("noHeader")} if it is a document, or else give it as ${option("textField")}.`,
  "tables.noHeader": ({ name }: File, option) =>
    `Took the first row of ${name} as a document, since it is like the others. If it is a header, give the heading of the text as ${option("textField")}.`,
  "tables.noRows": ({ name }: File) => `${name} has a header but no rows.`,
  "tables.tooManyCells": (row: Place & { cells: number; headings: number }, option) =>
    `${placeOf(row)} has ${row.cells} cells, but its header has ${row.headings}. Put quotes around any text that contains the delimiter, or name the delimiter with ${option("delimiter")}.`,
  "tables.openQuote": ({ name, line }: Place) =>
    `The quote that opens on line ${line} of ${name} is not closed properly. Close the quote, and double any quote inside a quoted cell.`,
  "tables.strayQuotes": ({ name, line }: Place) =>
    `Kept stray quotes as text, the first on line ${line} of ${name}.`,

  "tables.sheet": ({ name, sheet, others }: File & { sheet: string; others: string[] }, option) =>
    `Read sheet ${quoted(sheet)} of ${name}, not ${quotedList(others)}. Choose with ${option("sheet")}.`,
  "tables.noSuchSheet": ({ name, sheet, sheets }: File & { sheet: string; sheets: string[] }, option) =>
    `${name} has no sheet ${quoted(sheet)}. Give ${option("sheet")} one of: ${quotedList(sheets)}.`,

  "tables.notJson": (fault: File & { line?: number; reason: string }) =>
    `${placeOf(fault)} is not valid JSON (${fault.reason}). Correct it, or get the file again.`,
  "tables.severalLists": ({ name, columns }: Columns) =>
    `${name} holds several lists: ${quotedList(columns)}. Save the documents' list on its own.`,
  "tables.arrayRecord": ({ name, line, item }: File & { line?: number; item?: number }) =>
    `${line ? `Line ${line}` : `Item ${item}`} of ${name} is an array. Each record must be an object, such as {"text": "…"}, or a string.`,
} satisfies Wordings;
