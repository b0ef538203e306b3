/** The column order, types and formats of the files that an analysis was read from, so that its rows are written as they came. */
import { z } from "zod";
import { ROLES, type Table } from "../../io/tables/table.ts";

export const TABLES = "tables.json";

const pairs = z.array(z.tuple([z.string(), z.string()])).optional();
const columns = z.array(z.string());

/** Parsing drops a table's path and preview, which no writer needs. */
const layouts = z.array(
  z.object({
    columns,
    roles: z.partialRecord(z.enum(ROLES), z.string().optional()),
    headings: pairs,
    isUntyped: z.boolean().optional(),
    formats: pairs,
    sheet: z.object({ name: z.string(), headerRow: z.int(), columns }).optional(),
  }),
);

export const packTables = (tables: readonly Table[]) => JSON.stringify(layouts.parse(tables));

export const tablesSchema = layouts
  .default([])
  .transform((all): Table[] => all.map((layout) => ({ ...layout, name: "", preview: [] })));
