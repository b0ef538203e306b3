import { sum } from "../../core/arrays.ts";
import { peakOf } from "../../topics/views/statistics/movement.ts";
import { periodAt, timeAxis } from "./charts/time-axis.ts";
import { barChart, mixWarning, periodReading, trendBadge, trendChart } from "./charts/trend-chart.ts";
import { type Context, select, showSelection, tinted } from "./context.ts";
import { type Child, html, withArrowKeys } from "./dom.ts";
import type { Course, Sliced } from "./figures.ts";
import { outline } from "./outline.ts";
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

/** What follows the verdict. The peak of a steady topic is only chance, so that gets its usual share. */
function detailOf(context: Context, { labels, totals }: Sliced, course: Course): string {
  const { text } = context;
  const { sizes, trend, bursts, latest } = course;
  if (mixWarning(context, course)) return text.withinEach(context.figures().within ?? "");
  const peak = trend === "steady" && bursts.length === 0 && !latest ? -1 : peakOf({ sizes, totals });
  if (peak < 0) return text.usually(share(sum(sizes) / sum(totals)));
  return text.peak(share(sizes[peak] / totals[peak]), labels[peak]);
}

/** A chart for each topic, on one time axis. */
export function trendsView(context: Context, signal: AbortSignal): HTMLElement {
  const { data, text } = context;
  const figures = context.figures();
  const { periods } = figures;
  const period = data.trends?.period;
  if (!period || !periods?.totals.some(Boolean)) return html("div", { class: "trends" }, note(text.nothing));
  const { labels, totals, count } = periods;
  const tooltip = new Tooltip();
  const entries = outline(context);
  const courses = figures.follow(entries.map(({ topics }) => figures.rowsOf(topics)));
  const followed = entries
    .map((entry, at) => ({ entry, course: courses[at] }))
    .filter(({ course }) => course.sizes.some(Boolean));
  const placeOf = ({ entry, course }: (typeof followed)[number]) =>
    entry.topics[0] < 0 ? count : heyday(course, periods);
  if (!data.parents) followed.sort((a, b) => placeOf(a) - placeOf(b));

  const rows = followed.map(({ entry, course }) => {
    const { label, topics, kind } = entry;
    const chart = trendChart(periods, course);
    const warning = mixWarning(context, course);
    const topic = kind === "parent" ? undefined : topics[0];
    tooltip.explain(chart, (event) => [
      ...periodReading(context, periods, course, periodAt(chart, event, count), topic),
      warning && html("p", { class: "facts" }, warning),
    ]);
    const detail = html("span", {}, detailOf(context, periods, course));
    const about = caption(html("span", { class: "name" }, label), trendBadge(context, course), detail);
    const onclick = () => select(context, entry);
    const row = html("button", { class: "trend", "data-kind": kind, onclick }, about, chart);
    return [tinted(context, topics[0], row), topics] as const;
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
      caption(html("span", { class: "name" }, text.allDocuments), text.atMost(most, period)),
      volume,
    ),
    withArrowKeys(html("div", {}, ...rows.map(([row]) => row))),
    undated > 0 && note(text.undated(undated)),
    tooltip.element,
  );
}
