import { sum } from "../../core/arrays.ts";
import { rowsIn, shareDifferences } from "../../topics/views/statistics/counts.ts";
import { compareMeans, measureOf } from "../../topics/views/statistics/means.ts";
import { differenceMark, meanText, measureFacts } from "./charts/measure-text.ts";
import { type Context, measureName, selectTopic, showSelection, tinted, topicLabel } from "./context.ts";
import { html, percent, styled, withArrowKeys } from "./dom.ts";
import { factsOf, note } from "./parts.ts";
import { count, share } from "./strings.ts";
import { Tooltip } from "./tooltip.ts";

/** A row a topic and a column a group, with the topic's share of the group's documents in each cell. */
export function groupsView(context: Context, by: string, signal: AbortSignal): HTMLElement {
  const { data, store, text } = context;
  const figures = context.figures();
  const groups = figures.groups(by);
  const { labels, totals } = groups;
  const shown = [...totals.keys()].filter((at) => totals[at] > 0);
  const members = figures.members.map((rows) => rowsIn(groups, rows));
  const sizes = members.map((cells) => cells.map(({ length }) => length));
  const differences = shareDifferences(sizes, totals);
  // A group of one or two would otherwise take the deepest colour.
  const depthOf = (id: number, at: number) => sizes[id][at] / Math.max(totals[at], 10);
  const deepest = Math.max(...sizes.map((_, id) => Math.max(...shown.map((at) => depthOf(id, at)))));
  const words = by === data.groups?.name && !store.state.filters ? data.groups.words : [];
  const name = measureName(context);
  const measure = name === undefined || name === by ? undefined : figures.measure(name);
  const tooltip = new Tooltip();

  function cell(id: number, at: number): HTMLElement {
    const [size, difference] = [sizes[id][at], differences[id][at]];
    const part = share(size / totals[at]);
    const figure = Boolean(size || difference) && html("span", {}, part, differenceMark(context, difference));
    const element = html("td", {}, figure);
    tooltip.explain(element, () => [
      factsOf(labels[at], text.partOf(size, totals[at]), part),
      difference !== null && html("p", { class: "facts" }, text[difference]),
      measure && size > 0 && measureFacts(context, measure.name, measureOf(measure.values, members[id][at])),
      html("p", {}, words[id]?.[at]?.join(" · ")),
    ]);
    return styled(element, { "--depth": percent((0.6 * depthOf(id, at)) / (deepest || 1)) });
  }

  const buttons = sizes.map(
    (_, id) => [html("button", { class: "name" }, topicLabel(context, id)), [id]] as const,
  );
  showSelection(context, buttons, signal);
  const rows = buttons.map(([button], id) => {
    const cells = [html("th", { scope: "row" }, button), ...shown.map((at) => cell(id, at))];
    return tinted(context, id, html("tr", { onclick: () => selectTopic(context, id) }, ...cells));
  });

  if (measure) {
    const byGroup = rowsIn(groups, figures.rows);
    const means = compareMeans(measure.values, byGroup.flat(), byGroup);
    const cells = shown.map((at) => {
      const mean = html("span", {}, meanText(means[at]), differenceMark(context, means[at].difference));
      const element = html("td", {}, mean);
      tooltip.explain(element, () => [factsOf(labels[at]), measureFacts(context, measure.name, means[at])]);
      return element;
    });
    const heading = html("th", { scope: "row" }, text.meanOf(measure.name));
    rows.unshift(html("tr", { class: "means" }, heading, ...cells));
  }

  const heads = shown.map((at) =>
    html(
      "th",
      { scope: "col", title: labels[at] },
      html("b", {}, labels[at]),
      html("span", { class: "number" }, count(totals[at])),
    ),
  );
  const head = html("thead", {}, html("tr", {}, html("td"), ...heads));
  const table = styled(html("table", {}, head, withArrowKeys(html("tbody", {}, ...rows))), {
    "--groups": String(shown.length),
  });
  const blanks = figures.rows.length - sum(totals);
  return html(
    "div",
    { class: "groups scroll" },
    blanks > 0 && note(text.ungrouped(blanks, by)),
    table,
    tooltip.element,
  );
}
