import { basename, parse } from "node:path";
import { InputError } from "../../core/errors.ts";
import { message } from "../../core/messages/message.ts";
import { peek } from "../sources/peek.ts";
import type { Place, Source } from "../sources/source.ts";
import { findColumn } from "./field-names.ts";
import { chooseRoles, SAMPLE_RECORDS } from "./roles.ts";
import {
  cellText,
  type Entry,
  ERROR_VALUE,
  type Fields,
  isBlank,
  type Records,
  ROLES,
  type Role,
  type Roles,
} from "./table.ts";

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
  /** Its row in a workbook's sheet, from 1. */
  readonly row?: number;
}

/** Carries the columns, so that an interface can offer them. */
export class NoTextField extends InputError {
  readonly columns: readonly string[];

  constructor(name: string, columns: readonly string[], isHeaded = true) {
    super("tables.noTextField", { name, columns, isHeaded });
    this.columns = columns;
  }
}

/** Of several tables, one may call a field something else. A name is wrong only if no table has it. */
export class NamedFields {
  readonly #faults = new Map<Role, InputError | undefined>();

  /** The options without the fields that this table lacks. */
  within(columns: readonly string[], { name, options }: Source): Source["options"] {
    const kept = { ...options };
    for (const role of ROLES) {
      const field = options[`${role}Field`];
      if (field === undefined) continue;
      if (findColumn(columns, role, options) !== undefined) this.#faults.set(role, undefined);
      else {
        kept[`${role}Field`] = undefined;
        if (!this.#faults.has(role))
          this.#faults.set(role, new InputError("tables.noSuchField", { name, role, field, columns }));
      }
    }
    return kept;
  }

  check(): void {
    for (const fault of this.#faults.values()) if (fault) throw fault;
  }
}

interface TablePlace extends Place {
  /** The paths of the texts among the files, if most are texts. */
  readonly textsAround?: readonly string[];
  readonly named: NamedFields;
}

const PREVIEW_ROWS = 10;

/** Finds the text, title, id and date in each record. */
export async function* tableDocuments(
  { entries: stream, workbook, ordered, ...layout }: Records,
  source: Source,
  { idOf, isAlone, textsAround, named }: TablePlace,
): AsyncGenerator<InputDocument[]> {
  const { name, note } = source;
  const [batches, entries] = await peek(stream, SAMPLE_RECORDS, (batch) => batch.length);
  const head = batches.flat().slice(0, SAMPLE_RECORDS);
  if (head.length === 0) return;
  const sample = head.map(({ fields }) => fields);
  const keys = new Set<string>();
  for (const fields of sample) for (const key of Object.keys(fields)) keys.add(key);
  const columns = layout.columns?.filter((column) => keys.has(column)) ?? ordered?.([...keys]) ?? [...keys];

  const options = named.within(columns, source);
  if (isAlone) named.check();
  if (textsAround && !options.textField && isSideTable(columns, sample, textsAround))
    throw new InputError("tables.sideTable", { name });
  const roles = chooseRoles(columns, sample, options);
  if (!options.headings) {
    if (roles.text === undefined) {
      if (source.options.textField && !options.textField) named.check();
      throw new NoTextField(name, columns, options.header);
    }
    note(message("tables.columns", { name, ...roles }), JSON.stringify(roles));
    const rowOf = ({ fields, shown = fields }: Entry) => columns.map((column) => cellText(shown[column]));
    const preview = head.slice(0, PREVIEW_ROWS).map(rowOf);
    options.onTable?.({ ...layout, name, columns, roles, preview }, workbook);
  }

  let number = 0;
  function proseIn(fields: Fields, role: Role, column?: string): string {
    const text = column === undefined ? "" : toText(fields[column]);
    if (text === undefined)
      throw new InputError("tables.nested", { name, number, role, column: String(column) });
    return layout.sheet && ERROR_VALUE.test(text) ? "" : text;
  }
  for await (const batch of entries) {
    yield batch.map(({ fields, line }) => {
      number++;
      const own = layout.columns ? roles : ownRoles(fields, roles, keys, options);
      if (own.text === undefined && !options.headings)
        note(message("tables.recordWithoutText", { name, number }), "no text");
      const date = labelIn(fields, own.date);
      return {
        id: labelIn(fields, own.id) ?? idOf(number),
        ...(own.title !== undefined && { title: proseIn(fields, "title", own.title) }),
        text: proseIn(fields, "text", own.text),
        ...(date !== undefined && { date }),
        fields,
        textField: own.text,
        ...(layout.sheet && { row: line }),
      };
    });
  }
}

/** Among texts, a table is about them if it has no text column, or if it lists their files. */
function isSideTable(
  columns: readonly string[],
  sample: readonly Fields[],
  texts: readonly string[],
): boolean {
  const names = new Set(texts.flatMap((path) => [basename(path), parse(path).name]));
  const namesAText = (cell: unknown) =>
    typeof cell === "string" && /\D/.test(cell) && names.has(basename(cell));
  const listing = sample.filter((fields) => Object.values(fields).some(namesAText));
  return (
    findColumn(columns, "text", {}) === undefined ||
    2 * listing.length > Math.min(sample.length, texts.length)
  );
}

/** A JSON record that lacks one of its file's columns may have another with a usual name. */
function ownRoles(
  fields: Fields,
  roles: Roles,
  sampled: ReadonlySet<string>,
  options: Source["options"],
): Roles {
  const keys = Object.keys(fields);
  const has = (role: Role) => roles[role] === undefined || Object.hasOwn(fields, roles[role]);
  if (ROLES.every(has) && keys.every((key) => sampled.has(key))) return roles;
  const [text, title, id, date] = ROLES.map(
    (role) => (has(role) && roles[role]) || findColumn(keys, role, options),
  );
  return { text, id, date, title: options.title === false || title === text ? undefined : title };
}

/** A list of strings is taken as paragraphs. Any other nested value is not text. */
function toText(value: unknown): string | undefined {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  return Array.isArray(value) && value.every((part) => typeof part === "string")
    ? value.join("\n")
    : undefined;
}

function labelIn(fields: Fields, column?: string): string | number | undefined {
  const cell = column === undefined ? undefined : fields[column];
  if (isBlank(cell)) return undefined;
  return typeof cell === "number" ? cell : cellText(cell);
}
