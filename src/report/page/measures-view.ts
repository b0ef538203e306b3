import { meanOverTime } from "./charts/mean-over-time.ts";
import { measureFacts } from "./charts/measure-text.ts";
import { type Order, ranking } from "./charts/ranking.ts";
import { saveMenu } from "./charts/save.ts";
import { sizeAndMean } from "./charts/size-and-mean.ts";
import type { Context } from "./context.ts";
import { type Child, html } from "./dom.ts";
import { chooser, note } from "./parts.ts";
import { Tooltip } from "./tooltip.ts";

const ORDERS = ["pull", "mean", "sum"] as const;

/** What drives a measure: the topics in order, their sizes against their means, and the mean over time. */
export function measuresView(context: Context, name: string, signal: AbortSignal): HTMLElement {
  const { text } = context;
  const figures = context.figures();
  const measure = figures.measure(name);
  if (measure.overall.count === 0) return html("div", { class: "measures" }, note(text.noValues));
  const tooltip = new Tooltip();
  const figure = (file: string, title: HTMLElement, hint: string, chart: HTMLElement, control?: Child) => {
    const save = saveMenu(context, text.saveChart, () => ({ file, title: title.textContent, hint, chart }));
    const byline = html("div", { class: "byline" }, title, control, save);
    return html("section", {}, byline, html("p", { class: "facts" }, hint), chart);
  };
  const heading = (title = "") => html("h3", {}, title);

  const [ranked, rankedBy] = [html("div"), heading()];
  function rank(order: string): void {
    rankedBy.textContent = order === "sum" ? text.sums(name) : text.ranking(name);
    ranked.replaceChildren(ranking(context, measure, order as Order, tooltip, signal));
  }
  rank("pull");
  const orders = ORDERS.map((order) => [order, text[order]] as const);
  const overTime = figures.periods && meanOverTime(context, measure, figures.periods, figures.rows);
  const missing = figures.rows.length - measure.overall.count;
  return html(
    "div",
    { class: "measures scroll" },
    measureFacts(context, name, measure.overall),
    missing > 0 && html("p", { class: "facts" }, text.ungrouped(missing, name)),
    figure("ranking", rankedBy, text.rankingHint, ranked, chooser(text.order, orders, "pull", rank)),
    figure(
      "size-and-mean",
      heading(text.sizeAndMean(name)),
      text.sizeAndMeanHint,
      sizeAndMean(context, measure, tooltip),
    ),
    overTime && figure("mean-over-time", heading(text.meanOverTime(name)), text.meanOverTimeHint, overTime),
    tooltip.element,
  );
}
