import { extname } from "node:path";
import { FORMAT_NAMES, type FormatName } from "./options.ts";
import type { ProseReader, RecordReader } from "./sources/source.ts";

/** Plain text has neither reader. The others load when first needed. */
interface Format {
  readonly extensions: readonly string[];
  readonly records?: () => Promise<RecordReader>;
  readonly prose?: () => Promise<ProseReader>;
}

export const FORMATS: Readonly<Record<FormatName, Format>> = {
  text: { extensions: [".txt", ".text"] },
  csv: { extensions: [".csv"], records: async () => (await import("./readers/delimited.ts")).readCsv },
  tsv: {
    extensions: [".tsv", ".tab"],
    records: async () => (await import("./readers/delimited.ts")).readTsv,
  },
  json: { extensions: [".json"], records: async () => (await import("./readers/json.ts")).readJson },
  jsonl: {
    extensions: [".jsonl", ".ndjson"],
    records: async () => (await import("./readers/json.ts")).readJsonLines,
  },
  xlsx: { extensions: [".xlsx", ".xlsm"], records: async () => (await import("./readers/xlsx.ts")).readXlsx },
  parquet: {
    extensions: [".parquet"],
    records: async () => (await import("./readers/parquet.ts")).readParquet,
  },
  markdown: {
    extensions: [".md", ".markdown"],
    prose: async () => (await import("./readers/markdown.ts")).readMarkdown,
  },
  html: {
    extensions: [".html", ".htm", ".xhtml"],
    prose: async () => (await import("./readers/html.ts")).readHtml,
  },
  docx: { extensions: [".docx"], prose: async () => (await import("./readers/docx.ts")).readDocx },
  pdf: { extensions: [".pdf"], prose: async () => (await import("./readers/pdf.ts")).readPdf },
};

export function formatOfPath(path: string): FormatName | undefined {
  const extension = extname(path.toLowerCase().replace(/\.gz$/, ""));
  return FORMAT_NAMES.find((name) => FORMATS[name].extensions.includes(extension));
}
