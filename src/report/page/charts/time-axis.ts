import { html, percent, styled } from "../dom.ts";

/** Where the middle of a period lies along a chart. */
export const placeOf = (period: number, periods: number) => percent((period + 0.5) / periods);

/** The period of a chart that a pointer is over. */
export function periodAt(chart: Element, { clientX }: MouseEvent, periods: number): number {
  const { left, width } = chart.getBoundingClientRect();
  return Math.max(0, Math.min(periods - 1, Math.floor(((clientX - left) / width) * periods)));
}

const STEPS = { years: [1, 2, 5, 10, 20, 25, 50, 100], months: [1, 2, 3, 4, 6, 12, 24, 48] };

/** At most `most` evenly spaced labels, on round years or Januaries where there are such. */
export function timeAxis(labels: readonly string[], most: number): HTMLElement {
  const least = labels.length / (labels[0].length > 7 ? most - 1 : most);
  const step =
    STEPS[/^\d+s?$/.test(labels[0]) ? "years" : "months"].find((size) => size >= least) ?? Math.ceil(least);
  const isRound = (label: string) =>
    /^\d+(?:-01| Q1)$/.test(label) || Number(label.replace(/0s$/, "")) % step === 0;
  const round = labels.slice(0, step).findIndex(isRound);
  const first = round < 0 ? Math.floor(step / 2) : round;
  const ticks = [...labels.keys()]
    .filter((at) => at % step === first)
    .map((at) => styled(html("span", {}, labels[at]), { "--place": placeOf(at, labels.length) }));
  const axis = html("span", { class: "axis", "aria-hidden": true }, ...ticks);
  return styled(axis, { "--margin": `${0.3 * labels[0].length}em` });
}
