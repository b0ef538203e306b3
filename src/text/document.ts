import { InputError } from "../core/errors.ts";

/** A text, or a text with a title, an id and a date. A null text counts as blank. */
export type Document =
  | string
  | {
      readonly id?: string | number;
      readonly title?: string | null;
      readonly text: string | null;
      readonly date?: string | number | Date | null;
    };

/** A document's id: its own, or else its index. */
export function idOf(document: Document, index: number): string | number {
  return (typeof document === "string" ? undefined : document.id) ?? index;
}

/** The title and the text of a document, either of which may be empty. */
export interface Parts {
  readonly title: string;
  readonly text: string;
}

export function partsOf(document: Document, index = 0): Parts {
  if (typeof document === "string") return { title: "", text: document };
  const title = document?.title ?? "";
  const text = document?.text === null ? "" : document?.text;
  if (typeof text !== "string" || typeof title !== "string") {
    throw new InputError("text.noText", { index });
  }
  return { title, text };
}

/** Each document as one string, with its title as the first line. */
export function fullTexts(documents: readonly Document[]): string[] {
  if (!Array.isArray(documents)) throw new InputError("text.notArray");
  return Array.from(documents, (document, index) => {
    const { title, text } = partsOf(document, index);
    return title ? `${title}\n${text}` : text;
  });
}
