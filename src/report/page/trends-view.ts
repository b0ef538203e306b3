import type { ReportTrends } from "../data.ts";
import { type Context, selectTopic, tinted, topicLabel } from "./context.ts";
import { html, withArrowKeys } from "./dom.ts";
import { share } from "./strings.ts";
import { Tooltip } from "./tooltip.ts";
import {
  periodAt,
  periodReading,
  type Series,
  seriesOf,
  timeAxis,
  trendBadge,
  trendChart,
} from "./trend-chart.ts";

/** The period around which a topic's share is balanced. Ordered by it, the rows read as a history. */
function heyday({ shares }: Series): number {
  const weights = shares.map((value) => value ** 2);
  return (
    weights.reduce((sum, weight, at) => sum + weight * at, 0) / (weights.reduce((a, b) => a + b, 0) || 1)
  );
}

/** A chart for each topic, on one time axis. */
export function trendsView(context: Context, trends: ReportTrends): HTMLElement {
  const { store, text } = context;
  const { periods, undated } = trends;
  const tooltip = new Tooltip();
  const all = trends.topics.map((topic) => seriesOf(trends, topic)).sort((a, b) => heyday(a) - heyday(b));
  const rows = all.map((series) => {
    const chart = trendChart(trends, series);
    chart.addEventListener("pointermove", (event) =>
      tooltip.show(event, ...periodReading(context, trends, series, periodAt(chart, event, periods.length))),
    );
    chart.addEventListener("pointerleave", () => tooltip.hide());
    const peak = text.peak(share(series.shares[series.peak]), periods[series.peak].label);
    const caption = html(
      "span",
      { class: "caption" },
      html("span", { class: "name" }, topicLabel(context, series.id)),
      html("span", { class: "facts" }, series.trend !== "steady" && trendBadge(context, series), peak),
    );
    const onclick = () => selectTopic(context, series.id);
    return tinted(context, series.id, html("button", { class: "trend", onclick }, caption, chart));
  });
  store.watch(["selection"], ({ selection }) => {
    for (const [at, { id }] of all.entries())
      rows[at].ariaPressed = String(selection?.topics.includes(id) ?? false);
  });
  return html(
    "div",
    { class: "trends scroll" },
    html("div", { class: "trend ruler" }, html("span"), timeAxis(trends, 5)),
    withArrowKeys(html("div", {}, ...rows)),
    undated > 0 && html("p", { class: "note" }, text.undated(undated)),
    tooltip.element,
  );
}
