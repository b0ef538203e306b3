import mammoth from "mammoth";
import { sum } from "../../core/arrays.ts";
import { LIMITS } from "../../core/limits.ts";
import { parserError } from "../messages.ts";
import { readWhole } from "../sources/bytes.ts";
import { countOf } from "../sources/lines.ts";
import { checkCount } from "../sources/size-checks.ts";
import type { Prose, Source } from "../sources/source.ts";
import { isXml, openZip, zip } from "../sources/zip.ts";
import { parseHtml, removeAll } from "./dom.ts";
import { lineOf, paragraphsOf } from "./dom-text.ts";

/** Goes by way of HTML, since mammoth's plain text has no footnotes and does not tell the title. */
export async function readDocx(source: Source): Promise<Prose> {
  const page = parseHtml(await toHtml(source), source.name);
  removeAll(page, 'a[href^="#footnote-"], a[href^="#endnote-"]');
  const paragraphs = paragraphsOf(page.body);
  // Several top headings are chapters, and the first of them is no title.
  const headings = page.querySelectorAll("h1").map(lineOf);
  const openingHeading = headings.length === 1 && headings[0] === paragraphs[0] ? headings[0] : undefined;
  return { title: lineOf(page.querySelector("p.title")) ?? openingHeading, paragraphs };
}

async function toHtml(source: Source): Promise<string> {
  const options = {
    styleMap: ["p[style-name='Title'] => p.title:fresh"],
    includeEmbeddedStyleMap: false,
    // By default, every picture is copied into the HTML.
    convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
  };
  const { name } = source;
  // Mammoth would inflate anything, however large, so it gets only what has passed our limits.
  const parts = await openZip(await readWhole(source), name, isXml, "docx");
  checkCount(sum(Array.from(parts.values(), (part) => countOf("<", part))), LIMITS.tags, "tags", name);
  try {
    return (await mammoth.convertToHtml({ buffer: zip(parts, 0) }, options)).value;
  } catch (error) {
    throw parserError(error, name, "docx");
  }
}
