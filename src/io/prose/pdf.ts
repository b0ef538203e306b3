import { confine } from "../../compute/confined/confine.ts";
import { LIMITS } from "../../core/limits.ts";
import { parserError } from "../messages.ts";
import { gather } from "../sources/bytes.ts";
import type { Prose, Source } from "../sources/source.ts";
import { mendHyphens } from "./hyphens.ts";
import type { Line } from "./pdf-lines.ts";
import { pdfDecoder } from "./pdf-pages.ts";
import { toParagraphs } from "./pdf-paragraphs.ts";
import { isTitle } from "./titles.ts";

/** A journal's name or a date may come before the title. */
const TITLE_WITHIN = 10;

export async function readPdf(source: Source): Promise<Prose> {
  const { name, note } = source;
  const { pages, title } = await readPages(source);
  const blank = pages.flatMap((lines, i) => (lines.length === 0 ? [i + 1] : []));
  if (blank.length === pages.length) {
    return { paragraphs: [], whyBlank: `${name} holds no text. If it is a scan, run it through OCR first.` };
  }
  if (blank.length > 0) {
    note(
      `${name} holds no text on ${blank.length} of its ${pages.length} pages, starting with page ${blank[0]}. ` +
        "If they are scans, run it through OCR first.",
    );
  }
  const paragraphs = mendHyphens(toParagraphs(pages));
  // The stored title is often a file name or "Untitled", so it counts only if the text shows it too.
  const isShown = paragraphs.slice(0, TITLE_WITHIN).some((paragraph) => isTitle(paragraph, title));
  return { title: isShown ? title : undefined, paragraphs };
}

async function readPages({ bytes, name, options: { signal } }: Source) {
  const data = Buffer.concat(await gather(bytes, name));
  const seconds = Math.round(LIMITS.pdfSeconds * (1 + data.length / 1e6));
  const refusal =
    `${name} takes more than ${LIMITS.pdfMemoryBytes / 1e9} GB of memory or ${seconds} seconds to decode. ` +
    "Split it, or export it again.";
  const terms = { bytes: LIMITS.pdfMemoryBytes, seconds, refusal, signal };
  const pages: Line[][] = [];
  let title = "";
  try {
    for await (const part of confine(pdfDecoder, { data, name }, terms)) {
      if ("title" in part) title = part.title;
      else pages.push(part.lines);
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw parserError(error, name, "a PDF", "Download or export it again.");
  }
  return { pages, title };
}
