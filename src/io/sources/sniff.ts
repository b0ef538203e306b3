import { Readable } from "node:stream";
import { InputError } from "../../core/errors.ts";
import { message } from "../../core/messages/message.ts";
import type { FormatName } from "../options.ts";
import { findColumn, findNamed } from "../tables/field-names.ts";
import { readWhole } from "./bytes.ts";
import { decoderFor, detectEncoding, SAMPLE_BYTES } from "./decode.ts";
import { refuseBinary, refuseForeignText } from "./foreign.ts";
import { BINARY_FORMATS, formatOfPath } from "./formats.ts";
import { countOf } from "./lines.ts";
import { peekBytes } from "./peek.ts";
import type { Source } from "./source.ts";

const START_BYTES = 1 << 13;
/** Control and private characters, of which random bytes give about one in ten in any encoding. */
const NOT_TEXT = /(?!\s)[\p{Cc}\p{Co}\p{Cs}]/gu;
const NOT_TEXT_SHARE = 0.04;
const LONGEST_HEADING = 40;

/**
 * Tells a file's format from how it starts and from its extension. A signature is the better evidence: many a .csv file
 * is a renamed workbook. `isNamed` says that the user named it, where the text files of a folder are taken to be documents.
 */
export async function findFormat(
  path: string,
  file: Source,
  isNamed: boolean,
): Promise<[FormatName | "zip", Source]> {
  const { name, options } = file;
  const [head, bytes] = await peekBytes(file.bytes, START_BYTES);
  const source = { ...file, bytes };
  const declared = options.inputFormat ?? formatOfPath(path);
  const signature = head.toString("latin1", 0, 5);
  if (signature.startsWith("PK\x03\x04")) {
    if (declared === "docx" || declared === "xlsx") return [declared, source];
    const whole = await readWhole(source);
    return [await zipFormat(whole, name), { ...file, bytes: Readable.from([whole]) }];
  }
  if (signature === "PAR1\x15") return ["parquet", source];
  if (signature === "%PDF-") return ["pdf", source];

  const start = head.subarray(0, START_BYTES);
  // Text may start like a signature, as "BMW" does, but has no zeros among its first letters.
  const hasControls = start.some((byte) => byte < 9 && byte !== options.delimiter?.charCodeAt(0));
  if (hasControls && !/^(?:\xff\xfe|\xfe\xff)/.test(signature)) await refuseBinary(name, head, true);
  if (!options.inputFormat) refuseForeignText(name, start.toString().replace(/[\0\ufeff\ufffd]/g, ""));
  if (declared && BINARY_FORMATS.includes(declared)) {
    if (head.length === 0) throw new InputError("files.empty", { name });
    return [declared, source];
  }
  if (hasControls && isNoise(await textOf(head, START_BYTES, source))) await refuseBinary(name, head);

  if (options.inputFormat || (declared && (declared !== "text" || !isNamed)))
    return [declared ?? "text", source];
  return guessTextFormat(source, declared === "text");
}

/** Only a guess reads this far ahead, so that a pipe of a known format is not held up. */
async function guessTextFormat(file: Source, isCalledText: boolean): Promise<[FormatName, Source]> {
  const [head, bytes] = await peekBytes(file.bytes, SAMPLE_BYTES);
  const source = { ...file, bytes };
  const text = await textOf(head, SAMPLE_BYTES, source);
  if (!isCalledText) return [await textFormat(text, file.options), source];
  if (!isTableAsText(text, file.options)) return ["text", source];
  source.note(message("files.textAsTable", { name: file.name }));
  return ["csv", source];
}

async function zipFormat(bytes: Buffer, name: string): Promise<FormatName | "zip"> {
  const paths: string[] = [];
  await (await import("./zip.ts")).openZip(bytes, name, (path) => paths.push(path) < 0);
  const has = (pattern: RegExp) => paths.some((path) => pattern.test(path));
  if (has(/^word\/document/)) return "docx";
  if (has(/^xl\/workbook\.xml/)) return "xlsx";
  if (has(/^(?:\[Content_Types\]\.xml|mimetype|Index\/.*\.iwa)$/)) await refuseBinary(name, bytes);
  return "zip";
}

/** Text may be full of one or two such characters, as colour codes or delimiters. */
function isNoise(text: string): boolean {
  const odd: string[] = text.match(NOT_TEXT) ?? [];
  return odd.length > NOT_TEXT_SHARE * text.length && (new Set(odd).size > 2 || odd.includes("\0"));
}

async function textFormat(text: string, options: Source["options"]): Promise<FormatName> {
  const { lines, textField, delimiter, header } = options;
  if (/^\s*(?:<\?xml[^>]*>\s*)?<(?:(?:!doctype\s+)?html|table)[\s>]/i.test(text)) return "html";
  if (lines) return "text";
  if (/^\s*(\{\s*["}]|\[\s*(\{|"|\]\s*$))/.test(text)) return "json";
  if (textField !== undefined || delimiter !== undefined || header === false) return "csv";
  if (options.headings && startsAsTable(text, options)) return "csv";
  return (await import("../tables/delimited.ts")).looksDelimited(text, options) ? "csv" : "text";
}

/** Excel saves "Unicode Text" and "Tab delimited" as .txt. Only a header or an option overrules that extension. */
function isTableAsText(text: string, options: Source["options"]): boolean {
  if (options.lines) return false;
  return options.delimiter !== undefined || options.header === false || startsAsTable(text, options);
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

async function textOf(head: Buffer, length: number, { name, options }: Source): Promise<string> {
  const encoding = options.encoding ?? (await detectEncoding(head, { name, note() {} }));
  return (await decoderFor(encoding)).write(head.subarray(0, length));
}
