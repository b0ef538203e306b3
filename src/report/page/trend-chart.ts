import type { ReportTrends, TopicTrend } from "../data.ts";
import type { Context } from "./context.ts";
import { html, icon, percent, styled, svg } from "./dom.ts";
import { share } from "./strings.ts";

export interface Series extends TopicTrend {
  /** Of each period's documents. */
  readonly shares: readonly number[];
  readonly peak: number;
}

export function seriesOf({ periods }: ReportTrends, topic: TopicTrend): Series {
  const shares = topic.sizes.map((size, at) => size / (periods[at].size || 1));
  return { ...topic, shares, peak: shares.indexOf(Math.max(...shares)) };
}

/** Where the middle of a period lies along a chart. */
export const placeOf = (period: number, periods: number) => percent((period + 0.5) / periods);

/** A topic's share over time, which stretches to fill its box. A period without documents is bridged, not zero. */
export function trendChart({ periods }: ReportTrends, { shares, peak, bursts }: Series): HTMLElement {
  const height = (at: number) => shares[at] / (shares[peak] || 1);
  const filled = [...periods.keys()].filter((at) => periods[at].size > 0);
  const point = (x: number, at: number) => `${x},${(100 - 100 * height(at)).toFixed(1)}`;
  const inner = filled.map((at) => point(at + 0.5, at));
  const line = [point(0, filled[0] ?? 0), ...inner, point(periods.length, filled.at(-1) ?? 0)].join(" ");
  // A burst that lasts several periods gets a dot at each crest.
  const crests = bursts.filter((at) =>
    [at - 1, at + 1].every((next) => !bursts.includes(next) || shares[next] <= shares[at]),
  );
  const dots = crests.map((at) =>
    styled(html("span", { class: "burst" }), {
      left: placeOf(at, periods.length),
      bottom: percent(height(at)),
    }),
  );
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${periods.length} 100`, preserveAspectRatio: "none", "aria-hidden": true },
    svg("polygon", { points: `0,100 ${line} ${periods.length},100` }),
    svg("polyline", { points: line }),
  );
  return html("span", { class: "chart" }, drawing, ...dots);
}

const SPARKLINE_POINTS = 30;

/** A chart too small for every period, which pools them. */
export function sparkline(trends: ReportTrends, topic: TopicTrend): HTMLElement {
  const run = Math.ceil(trends.periods.length / SPARKLINE_POINTS);
  const pool = (values: readonly number[]) =>
    values.flatMap((_, at) => (at % run === 0 ? [values.slice(at, at + run).reduce((a, b) => a + b)] : []));
  const periods = pool(trends.periods.map(({ size }) => size)).map((size) => ({ label: "", size }));
  const pooled = { ...trends, periods };
  return trendChart(pooled, seriesOf(pooled, { ...topic, sizes: pool(topic.sizes), bursts: [] }));
}

const STEPS = { years: [1, 2, 5, 10, 20, 25, 50, 100], months: [1, 2, 3, 4, 6, 12, 24, 48] };

/** At most `most` evenly spaced labels, on round years or Januaries where there are such. */
export function timeAxis({ periods }: ReportTrends, most: number): HTMLElement {
  const least = periods.length / (periods[0].label.length > 7 ? most - 1 : most);
  const step =
    STEPS[/^\d+s?$/.test(periods[0].label) ? "years" : "months"].find((size) => size >= least) ??
    Math.ceil(least);
  const isRound = (label: string) =>
    /^\d+-(?:01|Q1)$/.test(label) || Number(label.replace(/0s$/, "")) % step === 0;
  const round = periods.slice(0, step).findIndex(({ label }) => isRound(label));
  const first = round < 0 ? Math.floor(step / 2) : round;
  const ticks = [...periods.keys()]
    .filter((at) => at % step === first)
    .map((at) => styled(html("span", {}, periods[at].label), { "--place": placeOf(at, periods.length) }));
  return html("span", { class: "axis", "aria-hidden": true }, ...ticks);
}

export const trendBadge = ({ text }: Context, { trend }: TopicTrend) =>
  html("span", { class: "badge" }, icon(trend), text[trend]);

/** A period's figures and words. */
export function periodReading(
  { text }: Context,
  { periods }: ReportTrends,
  series: Series,
  at: number,
): HTMLElement[] {
  const facts = [text.documentCount(series.sizes[at]), share(series.shares[at])];
  if (series.bursts.includes(at)) facts.push(text.burst);
  return [
    html("p", { class: "facts" }, html("b", {}, periods[at].label), ` · ${facts.join(" · ")}`),
    html("p", {}, series.words[at]?.join(" · ")),
  ];
}

/** The period of a chart that a pointer is over. */
export function periodAt(chart: Element, { clientX }: PointerEvent, periods: number): number {
  const { left, width } = chart.getBoundingClientRect();
  return Math.max(0, Math.min(periods - 1, Math.floor(((clientX - left) / width) * periods)));
}
