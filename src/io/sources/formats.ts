import { extname } from "node:path";
import { FORMAT_NAMES, type FormatName } from "../options.ts";
import type { Records } from "../tables/table.ts";
import type { Prose, Source } from "./source.ts";

/** Plain text has neither reader. The others load when first needed. */
interface Format {
  readonly extensions: readonly string[];
  readonly records?: () => Promise<(source: Source) => Promise<Records>>;
  readonly prose?: () => Promise<(source: Source) => Promise<Prose>>;
}

export const BINARY_FORMATS: readonly FormatName[] = ["xlsx", "parquet", "docx", "pdf"];

export const FORMATS: Readonly<Record<FormatName, Format>> = {
  text: { extensions: [".txt", ".text"] },
  csv: { extensions: [".csv"], records: async () => (await import("../tables/delimited.ts")).readCsv },
  tsv: {
    extensions: [".tsv", ".tab"],
    records: async () => (await import("../tables/delimited.ts")).readTsv,
  },
  json: { extensions: [".json"], records: async () => (await import("../tables/json.ts")).readJson },
  jsonl: {
    extensions: [".jsonl", ".ndjson"],
    records: async () => (await import("../tables/json.ts")).readJsonLines,
  },
  xlsx: { extensions: [".xlsx", ".xlsm"], records: async () => (await import("../xlsx/read.ts")).readXlsx },
  parquet: {
    extensions: [".parquet"],
    records: async () => (await import("../tables/parquet.ts")).readParquet,
  },
  markdown: {
    extensions: [".md", ".markdown"],
    prose: async () => (await import("../prose/markdown.ts")).readMarkdown,
  },
  html: {
    extensions: [".html", ".htm", ".xhtml"],
    prose: async () => (await import("../prose/html.ts")).readHtml,
  },
  docx: { extensions: [".docx"], prose: async () => (await import("../prose/docx.ts")).readDocx },
  pdf: { extensions: [".pdf"], prose: async () => (await import("../prose/pdf.ts")).readPdf },
};

export function formatOfPath(path: string): FormatName | undefined {
  const extension = extname(path.toLowerCase().replace(/\.gz$/, ""));
  return FORMAT_NAMES.find((name) => FORMATS[name].extensions.includes(extension));
}
