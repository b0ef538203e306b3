import { roundedPulls, roundedSum } from "../../../topics/views/statistics/rounding.ts";
import { type Context, selectTopic, showSelection, tinted, topicLabel } from "../context.ts";
import { html, percent, styled, withArrowKeys } from "../dom.ts";
import type { MeasureFigures } from "../figures.ts";
import { count } from "../strings.ts";
import type { Tooltip } from "../tooltip.ts";
import { FIRM_SIZE } from "./bars.ts";
import { differenceMark, meanText, measureFacts } from "./measure-text.ts";
import { scaleOver } from "./scale.ts";

export type Order = "pull" | "mean" | "sum";

/** A row a topic, with its mean and interval, and a bar for its pull or, in order of sums, for its sum. */
export function ranking(
  context: Context,
  { name, overall, topics }: MeasureFigures,
  order: Order,
  tooltip: Tooltip,
  signal: AbortSignal,
): HTMLElement {
  const { text } = context;
  const sign = order === "sum" ? -1 : 1;
  const ids = [...topics.keys()]
    .filter((id) => topics[id].count > 0)
    .sort((a, b) => sign * ((topics[a][order] ?? 0) - (topics[b][order] ?? 0)));
  const extremes = topics.flatMap(({ count, mean, low, high }) => (count < FIRM_SIZE ? mean : [low, high]));
  const means = scaleOver([overall.mean, ...extremes].filter((value) => value !== null));
  const part = order === "sum" ? "sum" : "pull";
  const amounts = topics.map((topic) => topic[part]);
  const captions = part === "sum" ? amounts.map(roundedSum) : roundedPulls(amounts);
  const bars = scaleOver([0, ...amounts]);
  const stretch = (name: string, from: number, to: number) =>
    styled(html("span", { class: name }), {
      left: percent(Math.min(from, to)),
      width: percent(Math.abs(to - from)),
    });
  const line = (left: string) => styled(html("span", { class: "line" }), { left });

  const rows = ids.map((id) => {
    const topic = topics[id];
    const mean = topic.mean ?? 0;
    const figures = html(
      "span",
      { class: "ranked-figures" },
      html("span", { class: "number" }, count(topic.count)),
      html("span", { class: "mean" }, meanText(topic), differenceMark(context, topic.difference)),
      html(
        "span",
        { class: "track interval" },
        line(means.at(overall.mean ?? 0)),
        stretch("whisker", means.fraction(topic.low ?? mean), means.fraction(topic.high ?? mean)),
        styled(html("span", { class: topic.difference ? "dot sure" : "dot" }), { left: means.at(mean) }),
      ),
      html("span", { class: "number" }, captions[id]),
      html(
        "span",
        { class: "track" },
        stretch(
          topic.difference || part === "sum" ? "amount" : "amount faint",
          bars.fraction(0),
          bars.fraction(amounts[id]),
        ),
        line(bars.at(0)),
      ),
    );
    tooltip.explain(figures, () => [measureFacts(context, name, topic)]);
    const label = html("span", { class: "name" }, topicLabel(context, id));
    const row = html("button", { class: "ranked", onclick: () => selectTopic(context, id) }, label, figures);
    return [tinted(context, id, row), [id]] as const;
  });
  showSelection(context, rows, signal);
  const headings = [text.count, text.mean, text.meanInterval, text[part], ""].map((heading, at) =>
    html("span", { class: at === 2 ? "interval" : undefined }, heading),
  );
  return html(
    "div",
    {},
    html(
      "div",
      { class: "ranked facts" },
      html("span"),
      html("span", { class: "ranked-figures" }, ...headings),
    ),
    withArrowKeys(html("div", {}, ...rows.map(([row]) => row))),
  );
}
