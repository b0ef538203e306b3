import { sum } from "../../core/arrays.ts";
import { InputError } from "../../core/errors.ts";
import { message } from "../../core/messages/message.ts";
import type { FormatName } from "../options.ts";
import { FORMATS } from "../sources/formats.ts";
import { checkLength } from "../sources/size-checks.ts";
import type { Place, Source } from "../sources/source.ts";
import type { InputDocument } from "../tables/records.ts";
import { readLines, readText } from "./text.ts";
import { separateTitle } from "./titles.ts";

/** A file that is not a table, as one document or as its lines or paragraphs. */
export async function* proseDocuments(
  format: FormatName,
  source: Source,
  { path, isAlone, idOf }: Place,
): AsyncGenerator<InputDocument[]> {
  const { name, note, options } = source;
  const inParts = options.lines || (options.corpus && isAlone);
  const whole = (text: string, title?: string) =>
    isAlone && text.trim() === "" ? [] : [{ id: path, ...(title && { title }), text, fields: {} }];
  let number = 0;
  const part = (text: string) => ({ id: idOf(++number), text, fields: { text }, textField: "text" });

  const read = await FORMATS[format].prose?.();
  if (!read) {
    if (!inParts) return yield whole(await readText(source));
    if (!options.lines) note(message("files.tookLines", { name }));
    for await (const lines of readLines(source)) yield lines.map(part);
    return;
  }

  const prose = await read({ ...source, options: { ...options, lines: inParts } });
  if (prose.whyBlank && isAlone) throw new InputError(prose.whyBlank);
  if (prose.whyBlank) note(prose.whyBlank);
  if (format === "docx" && prose.paragraphs.length === 0) throw new InputError("files.empty", { name });
  checkLength(sum(prose.paragraphs.map(({ length }) => length)), "characters", name);
  const { title, paragraphs } = separateTitle(prose, options.title ?? true);
  if (!inParts || paragraphs.length === 0) return yield whole(paragraphs.join("\n\n"), title);
  note(message("files.tookParagraphs", { name: isAlone ? name : undefined }));
  yield (title ? [title, ...paragraphs] : paragraphs).map(part);
}
