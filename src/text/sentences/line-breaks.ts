import { classAt, HAN, LOWER, widthOf } from "../characters.ts";

/** Text is wrapped at widths in this range of columns. */
const WRAP_WIDTHS = { least: 30, most: 135 };
const LIST_ITEM =
  /^(?:[-*•·>#]+\s|\(?\d{1,3}[.)、]|[（(][一二三四五六七八九十\d]+[)）]|[一二三四五六七八九十]+、)/;
const SPEAKER = /^(?:\[?\d\d?:\d\d|[\p{Lu}\p{Script=Han}][\p{L}\d .]{0,24}(?::\s|：))/u;

interface Line {
  /** Where its text ends. */
  readonly end: number;
  readonly text: string;
  readonly width: number;
  readonly isIndented: boolean;
}

/** Where the lines end that close a paragraph, heading, list item or speaker's turn, and are not merely wrapped. */
export function hardBreaks(text: string): number[] {
  const lines: Line[] = [];
  for (const { 0: line, index } of text.matchAll(/[^\r\n\u2028\u2029]*(?:\r\n|.|$)/gs)) {
    const trimmed = line.trim();
    const end = index + line.trimEnd().length;
    lines.push({ end, text: trimmed, width: widthOf(trimmed), isIndented: /^(?:\u3000|\t)/.test(line) });
  }
  const margin = marginOf(lines);
  return lines
    .filter((line, index) => line.text && !continues(line, lines[index + 1], margin))
    .map(({ end }) => end);
}

/** The width at which the text seems to be wrapped: one that many lines nearly reach in mid-sentence. */
function marginOf(lines: readonly Line[]): number | undefined {
  const widths = lines.flatMap(({ width }) => (width > 0 ? [width] : [])).sort((a, b) => a - b);
  const margin = widths[Math.floor(widths.length * 0.9)];
  if (!(margin >= WRAP_WIDTHS.least && margin <= WRAP_WIDTHS.most)) return undefined;
  const cut = lines.filter(
    ({ width, text }) => width > 0.85 * margin && !/[.!?。！？]["”’)）」]?$/.test(text),
  );
  return cut.length >= Math.max(2, 0.3 * widths.length) ? margin : undefined;
}

function continues(line: Line, next: Line | undefined, margin: number | undefined): boolean {
  if (!next?.text || next.isIndented || LIST_ITEM.test(next.text)) return false;
  if (classAt(next.text, 0) === LOWER && /^\p{Ll}/u.test(next.text) && /[\p{L},;\d]$/u.test(line.text)) {
    // Short lines in lower case are notes or chat, a thought a line.
    if (line.width >= WRAP_WIDTHS.least || /^\p{Lu}/u.test(line.text)) return true;
  }
  if (SPEAKER.test(next.text)) return false;
  if (/[,，、]$/.test(line.text) && line.width >= WRAP_WIDTHS.least) return true;
  // A wrapped line is one on which the next word would not have fitted.
  const nextWord = classAt(next.text, 0) === HAN ? 2 : next.text.search(/\s|$/);
  return margin !== undefined && line.width + nextWord >= 0.88 * margin && line.width <= 1.15 * margin;
}
