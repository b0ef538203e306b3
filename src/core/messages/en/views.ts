import { grouped, quoted, quotedList } from "../format.ts";
import type { Wordings } from "../wording.ts";

type Dates = { count: number; example: string };
type Periods = { period: string; usable: string[] };

const datesLike = ({ count, example }: Dates) =>
  count === 1 ? `the date ${example}` : `${grouped(count)} dates such as ${example}`;

export const views = {
  "views.noColumn": ({ wanted, columns }: { wanted: string; columns: string[] }) =>
    `names no column: there is no ${quoted(wanted)}.${columns.length > 0 ? ` Choose from: ${quotedList(columns)}.` : ""}`,
  "views.noNumbers": ({ column }: { column: string }) =>
    `needs numbers, but the column ${quoted(column)} is empty.`,
  "views.notNumbers": (cell: { column: string; count: number; id: string | number; value: string }) =>
    `needs numbers, but the column ${quoted(cell.column)} has ${quoted(cell.value)} in document ${cell.id}${cell.count > 1 ? `, and ${grouped(cell.count - 1)} more cells that are not numbers` : ""}. Choose another column, or blank those cells.`,

  "views.groupCount": ({ documents }: { documents: number }) =>
    `Pass a column's name, or an array with a group for each of the ${documents} documents.`,
  "views.nestedGroup": ({ index }: { index: number }) =>
    `The group of document ${index} is nested data. Use a string, a number or a boolean.`,
  "views.noGroups": ({ column }: { column?: string }) =>
    `No document has a value${column ? ` of ${quoted(column)}` : ""} to group by.`,
  "views.groupsAreIds": ({ column, values }: { column?: string; values: number }) =>
    `There are ${grouped(values)} different values${column ? ` of ${quoted(column)}` : ""} to group by, which look like ids. Choose a category.`,
  "views.groupsJoined": ({ most, joined, as }: { most: number; joined: number; as: string }) =>
    `The limit is ${most} groups, so the ${joined} smallest are joined as ${as}.`,

  "views.noDates": () => "No document has a date. Trends need dates.",
  "views.noTrends": ({ reason }: { reason: unknown }) => `There are no trends. ${reason}`,
  "views.strayDates": (dates: Dates) =>
    `Left ${datesLike(dates)} out of the trends, as far from all the rest.`,
  "views.vagueDates": (dates: Dates & { period: string }) =>
    `Left ${datesLike(dates)} out of the trends, as too vague to fall in one ${dates.period}.`,
  "views.periodTooFine": ({ period, precision, usable }: Periods & { precision: string }) =>
    `cannot be ${period}: the dates give only the ${precision}. Choose from: ${usable.join(", ")}.`,
  "views.tooManyPeriods": ({ period, count, most, usable }: Periods & { count: number; most: number }) =>
    `cannot be ${period}: that makes ${count} periods, and the limit is ${most}. Choose from: ${usable.join(", ")}.`,

  "views.labelCount": ({ labels, documents }: { labels: number; documents: number }) =>
    `has ${labels} labels for ${documents} documents. Pass one a document, with null for none.`,
  "views.noLabels": () => "gives no document a label.",

  "views.otherAnalysis": () => "does not fit these topics and documents. Make both from the same result.",
  "views.reportSampled": ({ shown, total }: { shown: number; total: number }) =>
    `The report's map, search and CSV cover a sample of ${shown} of the ${total} documents.`,
  "views.reportShortened": ({ length, texts }: { length: number; texts: number }) =>
    `To stay small, the report keeps the first ${length} characters of ${texts} long texts.`,
} satisfies Wordings;
