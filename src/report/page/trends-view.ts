import { sum } from "../../core/arrays.ts";
import { peakOf } from "../../topics/views/statistics/movement.ts";
import { periodAt, timeAxis } from "./charts/time-axis.ts";
import { barChart, mixWarning, periodReading, trendBadge, trendChart } from "./charts/trend-chart.ts";
import { type Context, selectTopic, showSelection, tinted, topicLabel } from "./context.ts";
import { type Child, html, withArrowKeys } from "./dom.ts";
import type { Course, Sliced } from "./figures.ts";
import { factsOf, note } from "./parts.ts";
import { share } from "./strings.ts";
import { Tooltip } from "./tooltip.ts";

/** The period around which a topic's share is balanced. Ordered by it, the rows read as a history. */
function heyday({ sizes }: Course, { totals }: Sliced): number {
  const weights = sizes.map((size, at) => (size / (totals[at] + 1)) ** 2);
  return sum(weights.map((weight, at) => weight * at)) / (sum(weights) || 1);
}

const caption = (name: HTMLElement, ...facts: Child[]) =>
  html("span", { class: "caption" }, name, html("span", { class: "facts" }, ...facts));

/** A chart for each topic, on one time axis. */
export function trendsView(context: Context, signal: AbortSignal): HTMLElement {
  const { text } = context;
  const figures = context.figures();
  const { periods } = figures;
  if (!periods?.totals.some(Boolean)) return html("div", { class: "trends" }, note(text.nothing));
  const { labels, totals, count } = periods;
  const tooltip = new Tooltip();
  const courses = figures.courses();
  const heydays = courses.map((course) => heyday(course, periods));
  const ids = [...courses.keys()]
    .filter((id) => courses[id].sizes.some(Boolean))
    .sort((a, b) => heydays[a] - heydays[b]);
  const rows = ids.map((id) => {
    const course = courses[id];
    const chart = trendChart(periods, course);
    const warning = mixWarning(context, course);
    tooltip.explain(chart, (event) => [
      ...periodReading(context, periods, course, periodAt(chart, event, count), id),
      warning && html("p", { class: "facts" }, warning),
    ]);
    const peak = peakOf({ sizes: course.sizes, totals });
    const fact = warning
      ? text.withinGroups
      : peak >= 0 && text.peak(share(course.sizes[peak] / totals[peak]), labels[peak]);
    const name = html("span", { class: "name" }, topicLabel(context, id));
    const onclick = () => selectTopic(context, id);
    const about = caption(name, trendBadge(context, course), fact && html("span", {}, fact));
    return [tinted(context, id, html("button", { class: "trend", onclick }, about, chart)), [id]] as const;
  });
  showSelection(context, rows, signal);

  const most = Math.max(...totals);
  const volume = barChart(
    totals.map((total) => (total > 0 ? { height: total / most, isFaint: false } : undefined)),
  );
  tooltip.explain(volume, (event) => {
    const at = periodAt(volume, event, count);
    return [factsOf(labels[at], text.documentCount(totals[at]))];
  });
  const undated = figures.rows.length - sum(totals);
  return html(
    "div",
    { class: "trends scroll" },
    html("div", { class: "trend ruler" }, html("span"), timeAxis(labels, 5)),
    html(
      "div",
      { class: "trend volume" },
      caption(html("span", { class: "name" }, text.allDocuments), text.atMost(most)),
      volume,
    ),
    withArrowKeys(html("div", {}, ...rows.map(([row]) => row))),
    undated > 0 && note(text.undated(undated)),
    tooltip.element,
  );
}
