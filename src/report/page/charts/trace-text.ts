export interface Line {
  text: string;
  readonly x: number;
  /** Of the baseline. */
  readonly y: number;
}

/** The baseline lies this far down a line of text, in the usual fonts. */
const BASELINE = 0.79;
const ELLIPSIS_WIDTH = 12;
const NOT_IN_XML = /[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

/** A text as the browser broke it into lines, and cut it off where its box ends. */
export function linesOf(node: Text, parent: Element): Line[] {
  const isClipped = getComputedStyle(parent).overflowX === "hidden";
  const frame = parent.getBoundingClientRect();
  const right =
    isClipped && parent.scrollWidth > parent.clientWidth ? frame.right - ELLIPSIS_WIDTH : Infinity;
  const range = document.createRange();
  const lines: Line[] = [];
  for (const { 0: character, index } of node.data.matchAll(/./gsu)) {
    range.setStart(node, index);
    range.setEnd(node, index + character.length);
    const box = range.getBoundingClientRect();
    const [y, line] = [Math.round(box.top + BASELINE * box.height), lines.at(-1)];
    if (box.height === 0) continue;
    if (box.right > right || (isClipped && box.top >= frame.bottom - 2)) {
      if (line) line.text += "…";
      break;
    }
    const shown = character.replace(NOT_IN_XML, " ");
    if (line && Math.abs(line.y - y) < box.height / 2) line.text += shown;
    else if (shown.trim()) lines.push({ text: shown, x: Math.round(box.left), y });
  }
  return lines;
}
