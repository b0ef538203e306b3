import { checkLength } from "./size-checks.ts";

/** Splits text at LF, CRLF or CR. Lines come in batches, since an `await` for each would cost more than the split. */
export async function* splitLines(text: AsyncIterable<string>, name: string): AsyncGenerator<string[]> {
  let unfinished = "";
  let endedInCr = false;
  let count = 0;
  for await (const chunk of text) {
    if (chunk === "") continue;
    const fresh: string = endedInCr && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
    endedInCr = chunk.endsWith("\r");
    const lines = fresh.split(fresh.includes("\r") ? /\r\n?|\n/ : "\n");
    lines[0] = unfinished + lines[0];
    checkLength(lines[0].length, "characters", name, count + 1);
    unfinished = lines.pop() ?? "";
    count += lines.length;
    yield lines;
  }
  if (unfinished !== "") yield [unfinished];
}

/** How often a character occurs. Splitting at it would take memory for each. */
export function countOf(character: string, text: string | Buffer): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}
