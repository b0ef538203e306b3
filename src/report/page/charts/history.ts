import { peakOf } from "../../../topics/views/statistics/movement.ts";
import type { Context } from "../context.ts";
import { html, styled } from "../dom.ts";
import type { Course, Sliced } from "../figures.ts";
import { note, section } from "../parts.ts";
import { periodAt, placeOf, timeAxis } from "./time-axis.ts";
import { mixWarning, periodReading, trendBadge, trendChart } from "./trend-chart.ts";

/** A chart whose periods can be read by pointer, or by the keyboard through an unseen slider. */
export function history(context: Context, periods: Sliced, course: Course, topic?: number): HTMLElement {
  const { text } = context;
  const { count, labels, totals } = periods;
  const warning = mixWarning(context, course);
  const chart = trendChart(periods, warning ? course : { ...course, expected: undefined });
  const cursor = html("span", { class: "cursor" });
  const slider = html("input", { type: "range", max: count - 1, "aria-label": text.period });
  const reading = html("div", { class: "reading" });
  const read = (at: number) => {
    styled(cursor, { left: placeOf(at, count) });
    reading.replaceChildren(html("div", {}, ...periodReading(context, periods, course, at, topic)));
    slider.valueAsNumber = at;
    slider.ariaValueText = reading.textContent;
  };
  const peak = peakOf({ sizes: course.sizes, totals });
  read(peak < 0 ? Math.max(0, course.sizes.findLastIndex(Boolean)) : peak);
  slider.addEventListener("input", () => read(slider.valueAsNumber));
  for (const type of ["pointerdown", "pointermove"] as const)
    chart.addEventListener(type, (event) => read(periodAt(chart, event, count)));
  chart.append(cursor, slider);
  const element = section(
    text.overTime,
    html("div", { class: "history" }, chart, timeAxis(labels, 5), reading),
    warning && note(warning + text.expectedHint(context.figures().within ?? "")),
  );
  element.firstElementChild?.append(trendBadge(context, course));
  return element;
}
