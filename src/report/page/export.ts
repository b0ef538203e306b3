import { csvLines } from "../../io/writers/csv-lines.ts";
import type { ReportData } from "../data.ts";
import { saveFile } from "./dom.ts";

const download = (name: string, lines: Iterable<string>) =>
  saveFile(name, new Blob([[...lines].join("")], { type: "text/csv" }));

export function exportDocuments({ documents, topics }: ReportData, rows: Iterable<number>): void {
  const shortened = new Set(documents.shortened);
  const fields = {
    id: (row: number) => documents.ids[row],
    topic: (row: number) => documents.topics[row],
    topic_label: (row: number) => topics[documents.topics[row]]?.label ?? "",
    confidence: (row: number) => documents.confidences[row],
    ...(documents.dates.some(Boolean) && { date: (row: number) => documents.dates[row] }),
    ...(documents.titles.some(Boolean) && { title: (row: number) => documents.titles[row] }),
    text: (row: number) => documents.texts[row],
    ...(shortened.size > 0 && { text_shortened: (row: number) => String(shortened.has(row)) }),
  };
  const cells = Array.from(rows, (row) => Object.values(fields).map((field) => field(row)));
  download("documents.csv", csvLines({ columns: Object.keys(fields), rows: cells }));
}

export function exportTopics({ topics }: ReportData): void {
  const rows = topics.map(({ id, label, size, words, summary }) => {
    return [id, label, size, words.map(({ text }) => text).join(", "), summary.join(" ")];
  });
  download("topics.csv", csvLines({ columns: ["topic", "label", "size", "words", "summary"], rows }));
}
