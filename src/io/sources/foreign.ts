/** Files that we do not read are refused as what they are, since as text they would give topics of noise. */
import { extname } from "node:path";
import { InputError } from "../../core/errors.ts";
import type { Foreign } from "../../core/messages/en/files.ts";

/** By the MIME type and extension that a file's signature gives. */
const BINARY: readonly [Foreign, RegExp][] = [
  ["picture", /^image\//],
  ["recording", /^(?:audio|video)\//],
  ["oldOffice", / cfb$/],
  ["spreadsheet", / (?:ods|xlsb|numbers)$/],
  ["document", / (?:odt|odp|pptx|epub|mobi|pages|key)$/],
  ["archive", / (?:7z|rar|tar|bz2|xz|zst|lz4?|cab)$/],
  ["data", / (?:arrow|avro|sqlite|sav)$/],
];

/** By extension, and by how the text starts. */
const TEXTUAL: readonly [Foreign, RegExp, RegExp][] = [
  [
    "mail",
    /\.(?:eml|mbox|mht(?:ml)?)$/i,
    /^(?:From .*\r?\n)?(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*)+MIME-Version:/,
  ],
  ["subtitles", /\.(?:srt|vtt|ass|ssa)$/i, /^(?:WEBVTT|\d+\r?\n[\d:,.]+ --> )/],
  ["document", /\.rtf$/i, /^\{\\rtf/],
  ["xml", /\.(?:xml|svg|rss)$/i, /^<\?xml(?![\s\S]*<html)/],
];

export async function refuseBinary(name: string, bytes: Uint8Array, needsSignature = false): Promise<void> {
  const { fileTypeFromBuffer } = await import("file-type");
  const found = await fileTypeFromBuffer(bytes).catch(() => undefined);
  if (!found && needsSignature) return;
  const type = found && found.ext !== "zip" ? found.ext : extname(name).slice(1);
  const kind = BINARY.find(([, pattern]) => pattern.test(`${found?.mime} ${type}`))?.[0] ?? "binary";
  throw new InputError("files.foreign", { name, kind, type: found ? type : "" });
}

export function refuseForeignText(name: string, start: string): void {
  // Many systems export a web page under a name that Excel opens.
  const isFalseSheet =
    /\.(?:xlsx?|csv)$/i.test(name) && /^\s*<(?:\?xml|!doctype|html|table|meta|style)/i.test(start);
  const kind = isFalseSheet
    ? "falseSheet"
    : TEXTUAL.find(
        ([, named, starts]) => named.test(name) || (starts.test(start) && !/\.(?:txt|x?html?)$/i.test(name)),
      )?.[0];
  if (kind) throw new InputError("files.foreign", { name, kind, type: "" });
}
