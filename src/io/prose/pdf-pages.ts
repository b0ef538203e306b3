import { createRequire } from "node:module";
import { dirname, sep } from "node:path";
import { InputError } from "../../core/errors.ts";
import { reasonOf } from "../messages.ts";
import { checkLength } from "../sources/size-checks.ts";
import type { WholeFile } from "../sources/source.ts";
import { type Line, toLines } from "./pdf-lines.ts";

export type Part = { readonly title: string } | { readonly lines: Line[] };

/** Gives the stored title, and then each page. */
export async function* decodePdf({ data, name }: WholeFile): AsyncGenerator<Part> {
  const task = await openPdf(new Uint8Array(data), name);
  try {
    const pdf = await task.promise;
    const { info } = await pdf.getMetadata();
    yield { title: "Title" in info ? String(info.Title).trim() : "" };
    let length = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      const lines = toLines(items.filter((item) => "str" in item));
      page.cleanup();
      for (const { text } of lines) length += text.length;
      checkLength(length, "characters", name);
      yield { lines };
    }
  } catch (error) {
    if (!(error instanceof Error && error.name === "PasswordException")) throw error;
    throw new InputError("files.encrypted", { name });
  } finally {
    await task.destroy();
  }
}

export const pdfDecoder = { module: import.meta.url, run: decodePdf };

async function openPdf(data: Uint8Array, name: string) {
  const { getDocument, VerbosityLevel } = await import("pdfjs-dist/legacy/build/pdf.mjs").catch((error) => {
    throw new InputError("files.needsPdfPackage", { name, reason: reasonOf(error) });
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
