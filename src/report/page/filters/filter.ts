import type { ReportColumn, ReportData } from "../../data.ts";

/** The places of the values to keep, with -1 for a blank; or else a range of numbers, with both its ends. */
export type Filter =
  { readonly places: readonly number[] } | { readonly from?: number; readonly to?: number };

/** By the name of their column. There is at least one. */
export type Filters = ReadonlyMap<string, Filter>;

/** The name under which the periods are filtered, as if they were a column. */
export const PERIODS = "";

export function filterColumns({ trends, columns }: ReportData): readonly ReportColumn[] {
  if (!trends || trends.labels.length < 2) return columns;
  const { labels, places } = trends;
  return [{ name: PERIODS, labels, places, numbers: [...labels.keys()] }, ...columns];
}

/** For each document, whether it passes every filter. */
export function filterRows(data: ReportData, filters?: Filters): Uint8Array {
  const passes = new Uint8Array(data.documents.total).fill(1);
  for (const column of filterColumns(data)) {
    const filter = filters?.get(column.name);
    if (!filter) continue;
    const kept = new Set(placesKept(column, filter));
    for (const [row, place] of column.places.entries()) if (!kept.has(place)) passes[row] = 0;
  }
  return passes;
}

function placesKept({ numbers = [] }: ReportColumn, filter: Filter): readonly number[] {
  if ("places" in filter) return filter.places;
  const { from = -Infinity, to = Infinity } = filter;
  return numbers.flatMap((number, place) => (number !== null && from <= number && number <= to ? place : []));
}

/** The filters with one of them changed or removed. */
export function withFilter(filters: Filters | undefined, name: string, filter?: Filter): Filters | undefined {
  const changed = new Map(filters);
  if (filter) changed.set(name, filter);
  else changed.delete(name);
  return changed.size > 0 ? changed : undefined;
}
