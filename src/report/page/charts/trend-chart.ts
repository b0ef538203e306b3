import { range, sum } from "../../../core/arrays.ts";
import type { Series } from "../../../topics/views/statistics/shares.ts";
import type { Context } from "../context.ts";
import { type Child, html, icon, percent, styled, svg } from "../dom.ts";
import type { Course, Sliced } from "../figures.ts";
import { factsOf } from "../parts.ts";
import { share } from "../strings.ts";
import { type Bar, barsOf } from "./bars.ts";
import { placeOf } from "./time-axis.ts";

/** Bars that stretch to fill their box. The ground line breaks where a period has no documents. */
export function barChart(bars: readonly (Bar | undefined)[]): HTMLElement {
  const gap = bars.length > 60 ? 0 : 0.08;
  const path = (name: string, inset: number, heightOf: (bar: Bar) => number) => {
    const boxes = bars.map((bar, at) => {
      const height = bar ? Math.round(1000 * heightOf(bar)) / 10 : 0;
      return height === 0 ? "" : `M${at + inset},100v${-height}h${1 - 2 * inset}v${height}z`;
    });
    return svg("path", { class: name, d: boxes.join("") });
  };
  const ticks = bars.map((bar, at) =>
    bar?.expected === undefined ? "" : `M${at},${Math.round(98 - 100 * bar.expected)}h1v4h-1z`,
  );
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${bars.length} 100`, preserveAspectRatio: "none", "aria-hidden": true },
    path("ground", 0, () => -0.03),
    path("faint", gap, ({ height, isFaint }) => (isFaint ? height : 0)),
    path("firm", gap, ({ height, isFaint }) => (isFaint ? 0 : height)),
    svg("path", { class: "expected", d: ticks.join("") }),
  );
  return html("span", { class: "chart" }, drawing);
}

/** A topic's share over time, with a dot on each burst. */
export function trendChart({ totals }: Sliced, { sizes, bursts, expected }: Course): HTMLElement {
  const bars = barsOf({ sizes, totals }, expected);
  const shareAt = (at: number) => sizes[at] / totals[at];
  // A burst that lasts several periods gets a dot at each crest.
  const crests = bursts.filter((at) =>
    [at - 1, at + 1].every((next) => !bursts.includes(next) || shareAt(next) <= shareAt(at)),
  );
  const chart = barChart(bars);
  for (const at of crests) {
    const place = { left: placeOf(at, bars.length), bottom: percent(bars[at]?.height ?? 0) };
    chart.append(styled(html("span", { class: "burst" }), place));
  }
  return chart;
}

const SPARKLINE_BARS = 24;

/** A chart too small for every period, which pools them. */
export function sparkline({ sizes, totals }: Series): HTMLElement {
  const run = Math.ceil(totals.length / SPARKLINE_BARS);
  const pool = (values: readonly number[]) =>
    range(Math.ceil(values.length / run)).map((at) => sum(values.slice(at * run, (at + 1) * run)));
  return barChart(barsOf({ sizes: pool(sizes), totals: pool(totals) }));
}

/** The verdict on the long run, then on the latest periods. What is new is not called steady. */
export function trendBadge({ text }: Context, { trend, latest }: Course): HTMLElement {
  const verdicts = !latest ? [trend] : trend === "steady" ? [latest.kind] : [trend, latest.kind];
  return html("span", { class: "badge" }, ...verdicts.flatMap((verdict) => [icon(verdict), text[verdict]]));
}

/** Says so if the chart rises or falls only because the mix of groups changes, or if that hides a trend. */
export function mixWarning({ text, figures }: Context, { trend, pooledTrend }: Course): string | undefined {
  if (pooledTrend === undefined || pooledTrend === trend) return undefined;
  return text.mixed(text[pooledTrend], text[trend], figures().within ?? "");
}

/** A period's figures and, for a topic, its words. */
export function periodReading(
  { data, store, text }: Context,
  { labels, totals }: Sliced,
  { sizes, bursts }: Course,
  at: number,
  topic = -1,
): Child[] {
  if (totals[at] === 0) return [factsOf(labels[at], text.noDocuments)];
  // The words were found in all the documents, so they may not be those of a filtered few.
  const words = store.state.filters ? undefined : data.trends?.words[topic]?.[at];
  const part = [text.partOf(sizes[at], totals[at]), share(sizes[at] / totals[at])];
  return [factsOf(labels[at], ...part, bursts.includes(at) && text.burst), html("p", {}, words?.join(" · "))];
}
