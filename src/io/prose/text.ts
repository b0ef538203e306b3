import { decodeText } from "../sources/decode.ts";
import { splitLines } from "../sources/lines.ts";
import { checkLength } from "../sources/size-checks.ts";
import type { Source } from "../sources/source.ts";

/** The file as one document. Line endings are kept, so that offsets point into the original. */
export async function readText(source: Source): Promise<string> {
  let text = "";
  for await (const chunk of decodeText(source)) {
    text += chunk;
    checkLength(text.length, "characters", source.name);
  }
  return text;
}

/** Blank lines count, to keep line numbers and the user's vectors aligned, except at the end. */
export async function* readLines(source: Source): AsyncGenerator<string[]> {
  let blanks = 0;
  for await (const lines of splitLines(decodeText(source), source.name)) {
    const end = lines.findLastIndex((line) => line.trim() !== "") + 1;
    for (; end > 0 && blanks > 0; blanks--) yield [""];
    yield lines.slice(0, end).map((line) => (line.trim() === "" ? "" : line));
    blanks += lines.length - end;
  }
}
