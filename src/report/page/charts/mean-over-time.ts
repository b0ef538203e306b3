import { rowsIn } from "../../../topics/views/statistics/counts.ts";
import { compareMeans, measureOf } from "../../../topics/views/statistics/means.ts";
import { FEWEST_DOCUMENTS } from "../../../topics/views/statistics/movement.ts";
import type { Context } from "../context.ts";
import { html, percent, styled } from "../dom.ts";
import type { MeasureFigures, Sliced } from "../figures.ts";
import { factsOf } from "../parts.ts";
import { Tooltip } from "../tooltip.ts";
import { FIRM_SIZE } from "./bars.ts";
import { measureFacts } from "./measure-text.ts";
import { meanPlot } from "./plot.ts";
import { scaleOver } from "./scale.ts";
import { periodAt, placeOf, timeAxis } from "./time-axis.ts";

/** The mean of some documents in each period, with its interval. Undefined if no period has enough values. */
export function meanOverTime(
  context: Context,
  { name, values }: MeasureFigures,
  periods: Sliced,
  rows: readonly number[],
): HTMLElement | undefined {
  const byPeriod = rowsIn(periods, rows);
  const means = compareMeans(values, byPeriod.flat(), byPeriod);
  const drawn = means.flatMap(({ count, mean, low, high, difference }, at) =>
    mean === null || count < FEWEST_DOCUMENTS
      ? []
      : { at, mean, low: low ?? mean, high: high ?? mean, difference, isFirm: count >= FIRM_SIZE },
  );
  if (drawn.length === 0) return undefined;
  const overall = measureOf(values, rows).mean ?? 0;
  // The interval of a few values is so wide that it would flatten all the rest.
  const extremes = drawn.flatMap(({ mean, low, high, isFirm }) => (isFirm ? [low, high] : mean));
  // Nor can a mean lie beyond the least or the greatest value.
  const [least, most] = [Math.min, Math.max].map((pick) =>
    values.reduce((end, value) => (Number.isNaN(value) ? end : pick(end, value)), overall),
  );
  const possible = (value: number) => Math.max(least, Math.min(most, value));
  const scale = scaleOver([overall, ...extremes.map(possible)]);
  const plot = meanPlot(scale, overall);
  for (const { at, mean, low, high, difference } of drawn) {
    const left = placeOf(at, periods.count);
    const height = percent(scale.fraction(possible(high)) - scale.fraction(possible(low)));
    plot.append(
      styled(html("span", { class: "whisker" }), { left, bottom: scale.at(possible(low)), height }),
      styled(html("span", { class: difference ? "dot sure" : "dot" }), { left, bottom: scale.at(mean) }),
    );
  }
  const tooltip = new Tooltip();
  tooltip.explain(plot, (event) => {
    const at = periodAt(plot, event, periods.count);
    return [factsOf(periods.labels[at]), measureFacts(context, name, means[at])];
  });
  return html("div", { class: "plotted" }, plot, timeAxis(periods.labels, 5), tooltip.element);
}
