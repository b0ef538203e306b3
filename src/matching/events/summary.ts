import { argmax } from "../../core/arrays.ts";
import type { Line, Opening } from "./opening.ts";

/** A term of the label counts for so much more. */
const IN_LABEL = 3;
/** And for so much less once the summary has it. */
const ONCE_SAID = 0.25;
/** A line counts as having so many more terms, so that a scrap does not win. */
const SHORT_LINE = 8;
/** A line that has this share of another's terms repeats it. */
const REPEATS = 0.7;

/**
 * The lines of some openings that say the most of a theme. The first comes from the article that gave the label, and
 * those of other articles must share two terms with the label, so that the two are about the same thing.
 */
export function summaryOf(
  openings: readonly Opening[],
  lead: number,
  weightOf: (key: number) => number,
): { text: string; opening: number }[] {
  const label = (openings[lead].headline ?? openings[lead].lines[0]).keys;
  const sharedWith = (keys: readonly number[], line: Line) =>
    line.keys.filter((key) => keys.includes(key)).length;
  let left = openings.flatMap(({ lines }, opening) =>
    lines
      .map((line, place) => ({ line, opening, place }))
      .filter(({ line }) => opening === lead || sharedWith(label, line) >= Math.min(2, label.length / 2)),
  );
  const chosen: typeof left = [];
  const worthOf = (key: number) =>
    weightOf(key) *
    (label.includes(key) ? IN_LABEL : 1) *
    (chosen.some(({ line }) => line.keys.includes(key)) ? ONCE_SAID : 1);
  const meritOf = ({ line: { keys }, opening, place }: (typeof left)[number]) =>
    chosen.length === 0 && opening !== lead
      ? -1
      : keys.reduce((total, key) => total + worthOf(key), 0) /
        (keys.length + SHORT_LINE) /
        Math.sqrt(2 + place);
  while (left.length > 0 && chosen.length < (openings.length > 1 ? 3 : 2)) {
    const best = left[argmax(left.map(meritOf))];
    chosen.push(best);
    left = left.filter(
      ({ line }) => line !== best.line && sharedWith(best.line.keys, line) < REPEATS * line.keys.length,
    );
  }
  const rankOf = (opening: number) => (opening === lead ? -1 : opening);
  return chosen
    .sort((a, b) => rankOf(a.opening) - rankOf(b.opening) || a.place - b.place)
    .map(({ line, opening }) => ({ text: line.text, opening }));
}
