import { Readable } from "node:stream";
import { decodeText, SAMPLE_BYTES } from "./decode.ts";
import type { FormatName } from "./options.ts";
import { peekBytes, peekText } from "./peek.ts";
import { looksDelimited } from "./readers/delimited.ts";
import type { Source } from "./source.ts";

/** Tells the format of a pipe, or of a file with an unknown extension, from how it starts. */
export async function sniffFormat(source: Source, corpus: boolean): Promise<[FormatName, Source]> {
  const [head, bytes] = await peekBytes(source.bytes, SAMPLE_BYTES);
  return [await formatOfHead(head, source, corpus), { ...source, bytes }];
}

async function formatOfHead(head: Buffer, source: Source, corpus: boolean): Promise<FormatName> {
  const { lines, textField, delimiter } = source.options;
  const start = head.toString("utf8", 0, 1024);
  if (start.startsWith("PK\x03\x04"))
    return /word\/(?:document|_rels)/.test(head.toString("latin1")) ? "docx" : "xlsx";
  if (start.startsWith("PAR1\x15")) return "parquet";
  if (start.startsWith("%PDF-")) return "pdf";
  if (/^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+)?html[\s>]/i.test(start)) return "html";
  if (lines) return "text";
  if (/^\s*(\{\s*["}]|\[\s*(\{|"|\]\s*$))/.test(start)) return "json";
  if (textField !== undefined || delimiter !== undefined) return "csv";

  const [text] = await peekText(decodeText({ ...source, bytes: Readable.from([head]), note() {} }), 1);
  return (await looksDelimited(text, source.options, corpus)) ? "csv" : "text";
}
