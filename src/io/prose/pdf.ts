import { confine } from "../../compute/confined/confine.ts";
import { LIMITS } from "../../core/limits.ts";
import { message } from "../../core/messages/message.ts";
import { parserError } from "../messages.ts";
import { readWhole } from "../sources/bytes.ts";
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
  if (blank.length === pages.length) return { paragraphs: [], whyBlank: message("files.scan", { name }) };
  if (blank.length > 0)
    note(message("files.scannedPages", { name, count: blank.length, pages: pages.length, first: blank[0] }));
  const paragraphs = mendHyphens(toParagraphs(pages));
  // The stored title is often a file name or "Untitled", so it counts only if the text shows it too.
  const isShown = paragraphs.slice(0, TITLE_WITHIN).some((paragraph) => isTitle(paragraph, title));
  return { title: isShown ? title : undefined, paragraphs };
}

async function readPages(source: Source) {
  const [{ name }, { signal }, data] = [source, source.options, await readWhole(source)];
  const seconds = Math.round(LIMITS.pdfSeconds * (1 + data.length / 1e6));
  const refusal = message("files.tooCostly", { name, gigabytes: LIMITS.pdfMemoryBytes / 1e9, seconds });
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
    throw parserError(error, name, "pdf");
  }
  return { pages, title };
}
