import { decodeText } from "../sources/decode.ts";
import { splitLines } from "../sources/lines.ts";
import { checkDocumentLength } from "../sources/size-checks.ts";
import type { Fields, Source } from "../sources/source.ts";

/** The file as one document. Line endings are kept, so that offsets point into the original. */
export async function readText(source: Source): Promise<string> {
  let text = "";
  for await (const chunk of decodeText(source)) {
    text += chunk;
    checkDocumentLength(
      text.length,
      source.name,
      "Split it or, if it is plain text, pass --lines to read a document a line.",
    );
  }
  return text;
}

/** A record a line. Blank lines count, to keep line numbers and the user's vectors aligned, except at the end. */
export async function* readLines(source: Source): AsyncGenerator<Fields> {
  let blanks = 0;
  for await (const lines of splitLines(decodeText(source), source.name)) {
    for (const text of lines) {
      if (text.trim() === "") {
        blanks++;
        continue;
      }
      for (; blanks > 0; blanks--) yield { text: "" };
      yield { text };
    }
  }
}
