import { createRequire } from "node:module";
import { dirname, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { InputError } from "../../core/errors.ts";
import { gather } from "../bytes.ts";
import { reasonOf } from "../messages.ts";
import type { Prose, Source } from "../source.ts";
import { isTitle } from "../titles.ts";
import { mendHyphens } from "./hyphens.ts";
import { type Line, toLines } from "./pdf-lines.ts";
import { toParagraphs } from "./pdf-paragraphs.ts";
import { checkInflatedSize } from "./pdf-size.ts";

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

async function readPages({ bytes, name, options }: Source): Promise<{ pages: Line[][]; title: string }> {
  const file = Buffer.concat(await gather(bytes, name));
  checkInflatedSize(file, name);
  const task = await openPdf(new Uint8Array(file), name);
  try {
    const pdf = await task.promise;
    const pages: Line[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      pages.push(toLines(items.filter((item) => "str" in item)));
      page.cleanup();
      // PDF.js works on this thread, and would keep an abort from arriving.
      await setImmediate();
      options.signal?.throwIfAborted();
    }
    const { info } = await pdf.getMetadata();
    return { pages, title: "Title" in info ? String(info.Title).trim() : "" };
  } catch (error) {
    options.signal?.throwIfAborted();
    throw new InputError(
      error instanceof Error && error.name === "PasswordException"
        ? `${name} is encrypted. Save a copy without the password.`
        : `Cannot read ${name} as a PDF (${reasonOf(error)}). Download or export it again.`,
    );
  } finally {
    await task.destroy();
  }
}

async function openPdf(data: Uint8Array, name: string) {
  const { getDocument, VerbosityLevel } = await import("pdfjs-dist/legacy/build/pdf.mjs").catch((error) => {
    throw new InputError(
      `Reading ${name} needs an optional package, which did not load (${reasonOf(error)}). ` +
        "Run: npm install --include=optional pdfjs-dist@5.6",
    );
  });
  const folder = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json")).replaceAll(
    sep,
    "/",
  );
  return getDocument({
    data,
    // Without these tables, Chinese in a font that is not embedded comes back empty.
    cMapUrl: `${folder}/cmaps/`,
    standardFontDataUrl: `${folder}/standard_fonts/`,
    // Otherwise the rest of a damaged page is skipped in silence.
    stopAtErrors: true,
    isEvalSupported: false,
    verbosity: VerbosityLevel.ERRORS,
  });
}
