import type { InputDocument } from "../io/documents.ts";
import type { Analysis } from "./analysis.ts";

/** An analysis's documents as rows with columns. One that a program saved may hold plain texts, which have none. */
export function recordsOf(inputs: Analysis["inputs"]): InputDocument[] {
  return inputs.map((input, id) => {
    if (typeof input === "string") return { id, text: input, fields: { text: input }, textField: "text" };
    return ("fields" in input ? input : { id, ...input, fields: input, textField: "text" }) as InputDocument;
  });
}
