import { readDocuments } from "../documents.ts";
import type { ReadContext, ReadOptions } from "../options.ts";
import { findNamed } from "./field-names.ts";
import { type InputDocument, NoTextField } from "./records.ts";
import type { Fields } from "./table.ts";

export interface Table<Role extends string> {
  /** Every heading. With no header, they are column_1, column_2 and so on; lines of text have only "text". */
  readonly names: readonly string[];
  /** The heading that plays each role, if one has a usual name. */
  readonly columns: Partial<Record<Role, string>>;
  readonly records: readonly Fields[];
  /** The same input as `readDocuments` gives it, since a pipe cannot be read again. */
  documents(): InputDocument[];
}

/** Reads a table that need not have a text column, such as one of pairs. Usual names come best first. */
export async function readColumns<Role extends string>(
  inputs: readonly string[],
  usualNames: Readonly<Record<Role, readonly string[]>>,
  options: ReadOptions & ReadContext = {},
): Promise<Table<Role>> {
  const roles = Object.keys(usualNames) as Role[];
  const documents = await readDocuments(inputs, {
    ...options,
    headings: roles.flatMap((role) => usualNames[role]),
  });
  const records = documents.map(({ fields }) => fields);
  const names = [...new Set(records.flatMap(Object.keys))];
  const columns: Partial<Record<Role, string>> = {};
  for (const role of roles) columns[role] = findNamed(names, usualNames[role]);
  return {
    names,
    columns,
    records,
    documents() {
      if (names.length === 0 || documents.some(({ textField }) => textField !== undefined)) return documents;
      throw new NoTextField(inputs.join(", "), names, options.header);
    },
  };
}
