import type { Difference } from "../../../topics/views/statistics/differences.ts";
import type { Measure } from "../../../topics/views/statistics/means.ts";
import { rounded, roundedSum } from "../../../topics/views/statistics/rounding.ts";
import type { Context } from "../context.ts";
import { type Child, html } from "../dom.ts";
import { factsOf } from "../parts.ts";

export const meanText = ({ mean }: Measure) => (mean === null ? "–" : rounded(mean));

export const differenceMark = ({ text }: Context, difference: Difference): Child =>
  difference !== null &&
  html(
    "span",
    { class: `difference ${difference}`, role: "img", "aria-label": text[difference] },
    difference === "higher" ? "▲" : "▼",
  );

/** All that is known of a measure over some documents. */
export function measureFacts(
  { text }: Context,
  name: string,
  measure: Measure & { readonly difference?: Difference },
): HTMLElement {
  const { count, sum, low, high, difference } = measure;
  if (count === 0) return factsOf(name, text.noValues);
  return factsOf(
    `${text.meanOf(name)} ${meanText(measure)}`,
    low !== null && high !== null && text.interval(rounded(low), rounded(high)),
    text.sumOf(roundedSum(sum), count),
    difference ? text[difference] : undefined,
  );
}
