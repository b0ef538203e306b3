import { Readable } from "node:stream";
import { InputError } from "../../core/errors.ts";
import type { FormatName } from "../options.ts";
import { findColumn, findNamed } from "../tables/field-names.ts";
import { decodeText, SAMPLE_BYTES } from "./decode.ts";
import { formatOfPath } from "./formats.ts";
import { countOf } from "./lines.ts";
import { peekBytes, peekText } from "./peek.ts";
import type { Source } from "./source.ts";

/** How Office saved files before 2007, and still saves those with a password. */
const COMPOUND_FILE = "\xd0\xcf\x11\xe0";
const LONGEST_HEADING = 40;

/**
 * Tells a file's format from its extension and how it starts. `isNamed` says that the user named it, where the
 * text files found in a folder are taken to be documents.
 */
export async function findFormat(
  path: string,
  source: Source,
  { corpus, isNamed }: { corpus: boolean; isNamed: boolean },
): Promise<[FormatName, Source]> {
  if (source.options.inputFormat) return [source.options.inputFormat, source];
  const byName = formatOfPath(path);
  const [head, bytes] = await peekBytes(source.bytes, SAMPLE_BYTES);
  let format = binaryFormat(head, byName, source.name) ?? byName ?? (await textFormat(head, source, corpus));
  if (byName === "text" && format === "text" && isNamed && (await isTableAsText(head, source))) {
    source.note(`Read ${source.name} as a table. If it is not one, pass --input-format text.`);
    format = "csv";
  }
  return [format, { ...source, bytes }];
}

/** A signature is better evidence than a name: many a .csv file is a renamed workbook. */
function binaryFormat(head: Buffer, byName: FormatName | undefined, name: string): FormatName | undefined {
  const start = head.toString("latin1", 0, 5);
  if (start.startsWith(COMPOUND_FILE)) {
    throw new InputError(
      `${name} is an Office file with a password, or in the old .xls or .doc format. ` +
        "Save it as .xlsx or .docx, without a password.",
    );
  }
  if (start.startsWith("PK\x03\x04")) {
    if (byName === "docx" || byName === "xlsx") return byName;
    return /word\/(?:document|_rels)/.test(head.toString("latin1")) ? "docx" : "xlsx";
  }
  if (start === "PAR1\x15") return "parquet";
  return start === "%PDF-" ? "pdf" : undefined;
}

async function textFormat(head: Buffer, source: Source, corpus: boolean): Promise<FormatName> {
  const { lines, textField, delimiter, header } = source.options;
  const start = head.toString("utf8", 0, 1024);
  if (/^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+)?html[\s>]/i.test(start)) return "html";
  if (lines) return "text";
  if (/^\s*(\{\s*["}]|\[\s*(\{|"|\]\s*$))/.test(start)) return "json";
  if (textField !== undefined || delimiter !== undefined || header === false) return "csv";

  const text = await textOf(head, source);
  if (source.options.headings && startsAsTable(text, source.options)) return "csv";
  const { looksDelimited } = await import("../tables/delimited.ts");
  return looksDelimited(text, source.options, corpus) ? "csv" : "text";
}

/** Excel saves "Unicode Text" and "Tab delimited" as .txt. Only a header or an option overrules that extension. */
async function isTableAsText(head: Buffer, source: Source): Promise<boolean> {
  const { options } = source;
  if (options.lines) return false;
  if (options.delimiter !== undefined || options.header === false) return true;
  return startsAsTable(await textOf(head, source), options);
}

function startsAsTable(text: string, options: Source["options"]): boolean {
  const [first, second = ""] = text.split(/[\r\n]+/, 2);
  // A job that takes pairs expects tabs between them, with or without a header.
  const tabs = countOf("\t", first.trim());
  if (options.headings && tabs > 0 && tabs === countOf("\t", second.trim())) return true;
  return ["\t", ",", ";"].some((mark) => second.includes(mark) && isHeader(first.split(mark), options));
}

function isHeader(names: readonly string[], options: Source["options"]): boolean {
  return (
    names.length > 1 &&
    names.every((name) => name.length <= LONGEST_HEADING && !/^ |[.。!！]$/.test(name)) &&
    (findColumn(names, "text", options) ?? findNamed(names, options.headings ?? [])) !== undefined
  );
}

async function textOf(head: Buffer, source: Source): Promise<string> {
  const [text] = await peekText(decodeText({ ...source, bytes: Readable.from([head]), note() {} }), 1);
  return text;
}
