import { csvLines } from "../../io/writers/csv-lines.ts";
import { MEASURE_PARTS } from "../../topics/views/statistics/means.ts";
import type { ReportData } from "../data.ts";
import type { Context } from "./context.ts";
import { saveFile } from "./dom.ts";

type Field = readonly [name: string, cell: (row: number) => string | number | null];

function save(name: string, fields: readonly (Field | false)[], rows: Iterable<number>): void {
  const kept = fields.filter((field) => field !== false);
  const cells = Array.from(rows, (row) => kept.map(([, cell]) => cell(row)));
  const lines = csvLines({ columns: kept.map(([column]) => column), rows: cells });
  saveFile(name, new Blob([[...lines].join("")], { type: "text/csv" }));
}

export function exportDocuments({ documents, topics, columns }: ReportData, rows: Iterable<number>): void {
  const { ids, confidences, dates, titles, texts, passages } = documents;
  const shortened = new Set(documents.shortened);
  const labelOf = (topic: number) => topics[topic]?.label ?? "";
  const mentioned = (row: number) =>
    [...new Set(passages?.[row].map(([topic]) => labelOf(topic)))].join("; ");
  const fields: (Field | false)[] = [
    ["id", (row) => ids[row]],
    ["topic", (row) => documents.topics[row]],
    ["topic_label", (row) => labelOf(documents.topics[row])],
    ["confidence", (row) => confidences[row]],
    passages !== undefined && ["mentions", mentioned],
    dates.some(Boolean) && ["date", (row) => dates[row]],
    titles.some(Boolean) && ["title", (row) => titles[row]],
    ["text", (row) => texts[row]],
    shortened.size > 0 && ["text_shortened", (row) => String(shortened.has(row))],
  ];
  const isTaken = (name: string) => fields.some((field) => field && field[0] === name);
  for (const { name, labels, places } of columns)
    fields.push([isTaken(name) ? `input_${name}` : name, (row) => labels[places[row]] ?? null]);
  save("documents.csv", fields, rows);
}

/** The topics as the filters leave them. */
export function exportTopics({ data: { topics, measures }, figures }: Context): void {
  const fields: Field[] = [
    ["topic", (id) => id],
    ["label", (id) => topics[id].label],
    ["size", (id) => figures().members[id].length],
    ["words", (id) => topics[id].words.map(({ text }) => text).join(", ")],
    ["summary", (id) => topics[id].summary.join(" ")],
    ...measures.flatMap((name) =>
      MEASURE_PARTS.map(
        (part): Field => [`${name}_${part}`, (id) => figures().measure(name).topics[id][part]],
      ),
    ),
  ];
  save("topics.csv", fields, topics.keys());
}
