import { range, sum } from "../../core/arrays.ts";
import { rowsIn, shareDifferences } from "../../topics/views/statistics/counts.ts";
import type { Difference } from "../../topics/views/statistics/differences.ts";
import { compareMeans, measureOf } from "../../topics/views/statistics/means.ts";
import { differenceMark, meanText, measureFacts } from "./charts/measure-text.ts";
import { type Context, measureName, select, showSelection, tinted } from "./context.ts";
import { html, percent, styled, withArrowKeys } from "./dom.ts";
import { outline } from "./outline.ts";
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
  const entries = outline(context);
  const members = entries.map(({ topics }) => rowsIn(groups, figures.rowsOf(topics)));
  const sizes = members.map((cells) => cells.map(({ length }) => length));
  // The topics are judged apart from the other lines, so that their marks are the library's.
  const isTopic = (line: number) => entries[line].kind !== "parent" && entries[line].topics[0] >= 0;
  const differences: Difference[][] = [];
  for (const kind of [true, false]) {
    const lines = range(entries.length).filter((line) => isTopic(line) === kind);
    const found = shareDifferences(
      lines.map((line) => sizes[line]),
      totals,
    );
    for (const [at, line] of lines.entries()) differences[line] = found[at];
  }
  // A group of one or two would otherwise take the deepest colour.
  const depthOf = (line: number, at: number) => sizes[line][at] / Math.max(totals[at], 10);
  const deepest = Math.max(...sizes.map((_, line) => Math.max(...shown.map((at) => depthOf(line, at)))));
  const words = by === data.groups?.name && !store.state.filters ? data.groups.words : [];
  const name = measureName(context);
  const measure = name === undefined || name === by ? undefined : figures.measure(name);
  const tooltip = new Tooltip();

  function cell(line: number, at: number): HTMLElement {
    const [size, difference] = [sizes[line][at], differences[line][at]];
    const part = share(size / totals[at]);
    const figure = Boolean(size || difference) && html("span", {}, part, differenceMark(context, difference));
    const element = html("td", {}, figure);
    tooltip.explain(element, () => [
      factsOf(labels[at], text.partOf(size, totals[at]), part),
      difference !== null && html("p", { class: "facts" }, text[difference]),
      measure &&
        size > 0 &&
        measureFacts(context, measure.name, measureOf(measure.values, members[line][at])),
      html("p", {}, isTopic(line) && words[entries[line].topics[0]]?.[at]?.join(" · ")),
    ]);
    return styled(element, { "--depth": percent((0.6 * depthOf(line, at)) / (deepest || 1)) });
  }

  const buttons = entries.map(
    ({ label, topics }) => [html("button", { class: "name", title: label }, label), topics] as const,
  );
  showSelection(context, buttons, signal);
  const rows = entries.map((entry, line) => {
    const cells = [html("th", { scope: "row" }, buttons[line][0]), ...shown.map((at) => cell(line, at))];
    const row = html("tr", { "data-kind": entry.kind, onclick: () => select(context, entry) }, ...cells);
    return tinted(context, entry.topics[0], row);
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
    "--longest-word": String(
      Math.max(0, ...labels.flatMap((label) => label.match(/\w+/g) ?? []).map(({ length }) => length)),
    ),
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
