import { extname } from "node:path";
import { FORMAT_NAMES, type FormatName } from "./options.ts";
import { readCsv, readTsv } from "./readers/delimited.ts";
import { readDocx } from "./readers/docx.ts";
import { readHtml } from "./readers/html.ts";
import { readJson, readJsonLines } from "./readers/json.ts";
import { readMarkdown } from "./readers/markdown.ts";
import { readParquet } from "./readers/parquet.ts";
import { readPdf } from "./readers/pdf.ts";
import { readText } from "./readers/text.ts";
import { readXlsx } from "./readers/xlsx.ts";
import type { DocumentReader, ProseReader, RecordReader } from "./source.ts";

type Format = { extensions: readonly string[] } & (
  | { records: RecordReader }
  | { document: DocumentReader }
  | { prose: ProseReader }
);

/** Each reader imports its library when first called. */
export const FORMATS: Readonly<Record<FormatName, Format>> = {
  text: { extensions: [".txt", ".text"], document: readText },
  csv: { extensions: [".csv"], records: readCsv },
  tsv: { extensions: [".tsv", ".tab"], records: readTsv },
  json: { extensions: [".json"], records: readJson },
  jsonl: { extensions: [".jsonl", ".ndjson"], records: readJsonLines },
  xlsx: { extensions: [".xlsx", ".xlsm"], records: readXlsx },
  parquet: { extensions: [".parquet"], records: readParquet },
  markdown: { extensions: [".md", ".markdown"], prose: readMarkdown },
  html: { extensions: [".html", ".htm", ".xhtml"], prose: readHtml },
  docx: { extensions: [".docx"], prose: readDocx },
  pdf: { extensions: [".pdf"], prose: readPdf },
};

export function formatOfPath(path: string): FormatName | undefined {
  const extension = extname(path.toLowerCase().replace(/\.gz$/, ""));
  return FORMAT_NAMES.find((name) => FORMATS[name].extensions.includes(extension));
}
