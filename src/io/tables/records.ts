import { InputError } from "../../core/errors.ts";
import { quoteAll } from "../messages.ts";
import type { ReadOptions } from "../options.ts";
import { peek } from "../sources/peek.ts";
import type { Fields, Source } from "../sources/source.ts";
import { findColumn, ROLES, type Role } from "./field-names.ts";

export interface InputDocument {
  /** The id field as given; else the path of a whole-file document; else the record's number, or `file:number`. */
  readonly id: string | number;
  readonly title?: string;
  /** Empty for a blank record. */
  readonly text: string;
  /** As found in the file, not parsed. */
  readonly date?: string | number;
  /** The whole original record, JSON-safe, to be carried to the output. */
  readonly fields: Fields;
  /** The field that the text came from. */
  readonly textField?: string;
}

/** Carries the columns, so that an interface can offer them. */
export class NoTextField extends InputError {
  readonly columns: readonly string[];

  constructor(name: string, columns: readonly string[], isHeaded = true) {
    const hint = isHeaded ? " If those are not headings, add --no-header." : "";
    super(`Found no text field in ${name}. Give --text-field one of: ${quoteAll(columns)}.${hint}`);
    this.columns = columns;
  }
}

type Columns = Partial<Record<Role, string>>;

/** JSON records may leave keys out, so the first alone does not show which fields a file has. */
const SAMPLE_RECORDS = 1000;

/** Finds the text, title, id and date in each record. `defaultId` names a record by its number. */
export async function* toDocuments(
  stream: AsyncIterable<Fields>,
  source: Source,
  defaultId: (number: number) => string | number,
): AsyncGenerator<InputDocument> {
  const [sample, records] = await peek(stream, SAMPLE_RECORDS);
  if (sample.length === 0) return;
  const keys = [...new Set(sample.flatMap(Object.keys))];
  checkNamedFields(keys, source);
  const columnsOf = columnFinder(withTextField(keys, source));

  let number = 0;
  for await (const fields of records) {
    number++;
    const columns = columnsOf(fields);
    const value = (role: Role) => (columns[role] === undefined ? undefined : fields[columns[role]]);
    const prose = (role: Role) =>
      toText(value(role)) ?? refuseValue(columns[role] ?? role, role, number, source);
    if (columns.text === undefined && !source.options.headings) {
      source.note(`Record ${number} of ${source.name} has no text field. Such records are blank.`, "no text");
    }
    const date = toLabel(value("date"));
    yield {
      id: toLabel(value("id")) ?? defaultId(number),
      ...(columns.title !== undefined && { title: prose("title") }),
      text: prose("text"),
      ...(date !== undefined && { date }),
      fields,
      textField: columns.text,
    };
  }
}

function checkNamedFields(keys: readonly string[], { name, options }: Source): void {
  for (const role of ROLES) {
    const named = options[`${role}Field`];
    if (named === undefined || findColumn(keys, role, options) !== undefined) continue;
    throw new InputError(`${name} has no field "${named}". Give --${role}-field one of: ${quoteAll(keys)}.`);
  }
}

/** Where no field is named like text, the title or the only column stands in. */
function withTextField(keys: readonly string[], { name, options, note }: Source): ReadOptions {
  if (findColumn(keys, "text", options) !== undefined) return options;
  const textField = findColumn(keys, "title", options) ?? (keys.length === 1 ? keys[0] : undefined);
  if (textField === undefined) {
    if (options.headings) return options;
    throw new NoTextField(name, keys, options.header);
  }
  if (options.header !== false && !options.headings)
    note(`Took the text of ${name} from the column headed ${quoteAll([textField])}.`, `text in ${textField}`);
  return { ...options, textField };
}

/** Matches names to roles afresh only when a record's keys differ from those of the one before. */
function columnFinder(options: ReadOptions): (fields: Fields) => Columns {
  let lastKeys: string[] = [];
  let columns: Columns = {};
  return (fields) => {
    const keys = Object.keys(fields);
    if (keys.length === lastKeys.length && keys.every((key, i) => key === lastKeys[i])) return columns;
    const [text, title, id, date] = ROLES.map((role) => findColumn(keys, role, options));
    lastKeys = keys;
    columns = { text, id, date, title: options.title === false || title === text ? undefined : title };
    return columns;
  };
}

/** A list of strings is taken as paragraphs. Any other nested value is not text. */
function toText(value: unknown): string | undefined {
  if (value === null || value === undefined) return "";
  if (typeof value !== "object") return String(value);
  return Array.isArray(value) && value.every((part) => typeof part === "string")
    ? value.join("\n")
    : undefined;
}

function toLabel(value: unknown): string | number | undefined {
  if (value === null || value === undefined) return undefined;
  if (typeof value === "number") return value;
  if (typeof value === "string") return value.trim() === "" ? undefined : value;
  return JSON.stringify(value);
}

function refuseValue(column: string, role: Role, number: number, { name }: Source): never {
  throw new InputError(
    `In record ${number} of ${name}, ${quoteAll([column])} holds nested data, not text. ` +
      `Flatten it, or choose another field with --${role}-field.`,
  );
}
