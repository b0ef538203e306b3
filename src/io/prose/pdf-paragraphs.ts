import type { Line } from "./pdf-lines.ts";

const ENDS_SENTENCE = /[.!?:。！？：]["”’)）」]?$/;
const MID_SENTENCE = /^[\p{Ll}\p{Script=Han}]/u;
/** Steps from one baseline to the next, in font sizes. Double spacing is about 2.4. */
const STEP = { least: 0.8, single: 1.2, most: 2.6 };
/** In font sizes. */
const NARROWEST_COLUMN = 12;

/** A PDF has no paragraphs, only placed text, so they are told by gaps, indents and changes of size. */
export function toParagraphs(pages: readonly (readonly Line[])[]): string[] {
  const widestStep = 1.15 * usualStep(pages);
  const paragraphs: Line[][] = [];
  for (const lines of pages) {
    for (const [i, line] of lines.entries()) {
      const open = paragraphs.at(-1);
      if (open && continues(open, line, i === 0, widestStep)) open.push(line);
      else paragraphs.push([line]);
    }
  }
  return paragraphs.map((lines) => lines.map(({ text }) => text).join("\n"));
}

/** The line spacing of the body, measured below wrapped lines. List items pass for those, hence the quartile. */
function usualStep(pages: readonly (readonly Line[])[]): number {
  const steps = pages
    .flatMap((lines) =>
      lines.slice(1).flatMap((line, i) => (seemsWrapped(lines[i]) ? stepBetween(lines[i], line) : [])),
    )
    .filter((step) => step > STEP.least && step < STEP.most)
    .sort((a, b) => a - b);
  return Math.max(STEP.single, steps[steps.length >> 2] ?? 0);
}

function seemsWrapped({ text, left, right, fontSize }: Line): boolean {
  return right - left > NARROWEST_COLUMN * fontSize && !ENDS_SENTENCE.test(text);
}

function stepBetween(above: Line, below: Line): number {
  return (above.baseline - below.baseline) / below.fontSize;
}

function continues(paragraph: readonly Line[], next: Line, opensPage: boolean, widestStep: number): boolean {
  const last = paragraph[paragraph.length - 1];
  const em = last.fontSize;
  if (Math.abs(next.fontSize - em) > 0.12 * em) return false;

  const step = stepBetween(last, next);
  const endsSentence = ENDS_SENTENCE.test(last.text);
  if (opensPage || step < -STEP.least) {
    // A new page or column goes on only with a sentence that the last one left open on a full line.
    const isFull = paragraph.length > 1 && last.right > paragraph[paragraph.length - 2].right - 4 * em;
    return isFull && !endsSentence && MID_SENTENCE.test(next.text);
  }
  const isIndented = next.left > last.left + 0.8 * em;
  const leftRoom = last.right < next.right - 8 * em;
  return step <= widestStep && !(endsSentence && (isIndented || leftRoom));
}
