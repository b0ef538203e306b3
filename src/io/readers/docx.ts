import { InputError } from "../../core/errors.ts";
import { reasonOf } from "../messages.ts";
import type { Prose, Source } from "../source.ts";
import { parseHtml, removeAll } from "./dom.ts";
import { lineOf, paragraphsOf } from "./dom-text.ts";
import { gatherZip } from "./zip.ts";

/** Goes by way of HTML, since mammoth's plain text has no footnotes and does not tell the title. */
export async function readDocx(source: Source): Promise<Prose> {
  const page = await parseHtml(await toHtml(await gatherZip(source), source.name));
  removeAll(page, 'a[href^="#footnote-"], a[href^="#endnote-"]');
  const paragraphs = paragraphsOf(page.body);
  // Several top headings are chapters, and the first of them is no title.
  const headings = page.querySelectorAll("h1").map(lineOf);
  const openingHeading = headings.length === 1 && headings[0] === paragraphs[0] ? headings[0] : undefined;
  return { title: lineOf(page.querySelector("p.title")) ?? openingHeading, paragraphs };
}

async function toHtml(buffer: Buffer, name: string): Promise<string> {
  const { default: mammoth } = await import("mammoth");
  const options = {
    styleMap: ["p[style-name='Title'] => p.title:fresh"],
    includeEmbeddedStyleMap: false,
    // By default, every picture is inflated and copied into the HTML.
    convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
  };
  try {
    return (await mammoth.convertToHtml({ buffer }, options)).value;
  } catch (error) {
    const reason = buffer.includes("PK\x05\x06")
      ? reasonOf(error)
      : "it is encrypted, damaged or in another format";
    throw new InputError(
      `Cannot read ${name} as a Word document (${reason}). Save it as .docx, without a password.`,
    );
  }
}
