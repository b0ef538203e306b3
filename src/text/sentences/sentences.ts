import { checkTexts } from "../../core/options.ts";
import type { Span } from "../span.ts";
import { hardBreaks } from "./line-breaks.ts";
import { listMarkers } from "./run-in-lists.ts";
import { stopsIn } from "./stops.ts";

/** What stands before an item that goes on from the words before it. */
const LEADS_ON = /(?:[,:，：]|\band|\bor)\s*$/;

/** The sentences of a text in any mix of languages, without the space around them. */
export function sentences(text: string): Span[] {
  checkTexts([text]);
  const found: Span[] = [];
  let blockStart = 0;
  for (const blockEnd of hardBreaks(text)) {
    const block = text.slice(blockStart, blockEnd);
    let from = 0;
    for (const end of [...sentenceEnds(block), block.length]) {
      const piece = block.slice(from, end).trimStart();
      const [sentence, start] = [piece.trimEnd(), blockStart + end - piece.length];
      if (sentence) found.push({ text: sentence, start, end: start + sentence.length });
      from = end;
    }
    blockStart = blockEnd;
  }
  return found;
}

/** An item of a list begins a sentence, and the stop after its number ends none. */
function sentenceEnds(block: string): number[] {
  const markers = listMarkers(block);
  const ends = new Set(stopsIn(block));
  for (const { start, end } of markers) {
    ends.delete(end);
    if (!LEADS_ON.test(block.slice(Math.max(0, start - 6), start))) ends.add(start);
  }
  return [...ends].sort((a, b) => a - b);
}
