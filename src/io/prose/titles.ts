import type { Prose } from "../sources/source.ts";

/** Takes the title out of the text, so that it counts once. With no other text, it is the text, as in a table. */
export function separateTitle({ title, paragraphs }: Prose, keepTitle: boolean): Prose {
  if (!title) return { paragraphs };
  const body = paragraphs.length > 0 && isTitle(paragraphs[0], title) ? paragraphs.slice(1) : paragraphs;
  if (body.length === 0) return { paragraphs: [title] };
  return { title: keepTitle ? title.replace(/\s*\n\s*/g, " ") : undefined, paragraphs: body };
}

/** On the page, a title may be wrapped or set in capitals. */
export function isTitle(paragraph: string, title: string): boolean {
  const letters = (text: string) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
  return letters(paragraph) === letters(title);
}
