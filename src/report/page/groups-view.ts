import { sum } from "../../core/arrays.ts";
import { rowsIn, shareDifferences } from "../../topics/views/statistics/counts.ts";
import { compareMeans, measureOf } from "../../topics/views/statistics/means.ts";
import { FIRM_SIZE } from "./charts/bars.ts";
import { differenceMark, meanText, measureFacts } from "./charts/measure-text.ts";
import { type Context, measureName, select, showSelection, tinted } from "./context.ts";
import { html, percent, styled, withArrowKeys } from "./dom.ts";
import type { MeasureFigures, Sliced } from "./figures.ts";
import { type Entry, outline } from "./outline.ts";
import { factsOf, note } from "./parts.ts";
import { count, share } from "./strings.ts";
import { Tooltip } from "./tooltip.ts";

const DEEPEST_TINT = 0.6;

const isTopic = ({ kind, topics }: Entry) => kind !== "parent" && topics[0] >= 0;

/** The groups that the filters leave any documents in. */
const filled = ({ totals }: Sliced) => [...totals.keys()].filter((at) => totals[at] > 0);

/** Some entries' cells, judged and shaded against each other. */
function cellsOf({ figures }: Context, entries: readonly Entry[], groups: Sliced) {
  const members = entries.map(({ topics }) => rowsIn(groups, figures().rowsOf(topics)));
  const sizes = members.map((cells) => cells.map(({ length }) => length));
  const differences = shareDifferences(sizes, groups.totals);
  // A group of one or two would otherwise take the deepest colour.
  const depths = sizes.map((own) => own.map((size, at) => size / Math.max(groups.totals[at], FIRM_SIZE)));
  const deepest = Math.max(0, ...depths.map((own) => Math.max(...own))) || 1;
  return entries.map((entry, line) => {
    // The documents without a topic may be alone here, and would then always be the deepest.
    const scale = entry.topics[0] < 0 ? 1 : deepest;
    const cells = filled(groups).map((at) => {
      return {
        at,
        rows: members[line][at],
        difference: differences[line][at],
        depth: depths[line][at] / scale,
      };
    });
    return [entry, cells] as const;
  });
}

/** A row a topic and a column a group, with the topic's share of the group's documents in each cell. */
export function groupsView(context: Context, by: string, signal: AbortSignal): HTMLElement {
  const { data, store, text } = context;
  const figures = context.figures();
  const groups = figures.groups(by);
  const { labels, totals } = groups;
  const entries = outline(context);
  // The topics are judged apart from the other lines, so that their marks are the library's.
  const cells = new Map([
    ...cellsOf(context, entries.filter(isTopic), groups),
    ...cellsOf(
      context,
      entries.filter((entry) => !isTopic(entry)),
      groups,
    ),
  ]);
  const words = by === data.groups?.name && !store.state.filters ? data.groups.words : [];
  const name = measureName(context);
  const measure = name === undefined || name === by ? undefined : figures.measure(name);
  const tooltip = new Tooltip();

  const lines = entries.map((entry) => {
    const { label, topics, kind } = entry;
    const shares = (cells.get(entry) ?? []).map(({ at, rows, difference, depth }) => {
      const part = share(rows.length / totals[at]);
      const isShown = rows.length > 0 || difference !== null;
      const cell = html("td", {}, isShown && html("span", {}, part, differenceMark(context, difference)));
      tooltip.explain(cell, () => [
        factsOf(labels[at], text.partOf(rows.length, totals[at]), part),
        difference !== null && html("p", { class: "facts" }, text[difference]),
        measure && rows.length > 0 && measureFacts(context, measure.name, measureOf(measure.values, rows)),
        html("p", {}, isTopic(entry) && words[topics[0]]?.[at]?.join(" · ")),
      ]);
      return styled(cell, { "--depth": percent(DEEPEST_TINT * depth) });
    });
    const button = html("button", { class: "name", title: label }, label);
    showSelection(context, [[button, topics]], signal);
    const onclick = () => select(context, entry);
    const line = html("tr", { "data-kind": kind, onclick }, html("th", { scope: "row" }, button), ...shares);
    return tinted(context, topics[0], line);
  });

  const body = html("tbody", {}, measure && meansLine(context, groups, measure, tooltip), ...lines);
  const blanks = figures.rows.length - sum(totals);
  return html(
    "div",
    { class: "groups scroll" },
    blanks > 0 && note(text.ungrouped(blanks, by)),
    tableOf(groups, withArrowKeys(body)),
    tooltip.element,
  );
}

function meansLine(context: Context, groups: Sliced, { name, values }: MeasureFigures, tooltip: Tooltip) {
  const byGroup = rowsIn(groups, context.figures().rows);
  const means = compareMeans(values, byGroup.flat(), byGroup);
  const cells = filled(groups).map((at) => {
    const cell = html(
      "td",
      {},
      html("span", {}, meanText(means[at]), differenceMark(context, means[at].difference)),
    );
    tooltip.explain(cell, () => [factsOf(groups.labels[at]), measureFacts(context, name, means[at])]);
    return cell;
  });
  return html("tr", { class: "means" }, html("th", { scope: "row" }, context.text.meanOf(name)), ...cells);
}

function tableOf(groups: Sliced, body: HTMLElement): HTMLElement {
  const { labels, totals } = groups;
  const heads = filled(groups).map((at) => {
    const size = html("span", { class: "number" }, count(totals[at]));
    return html("th", { scope: "col", title: labels[at] }, html("b", {}, labels[at]), size);
  });
  const wordLengths = labels.flatMap((label) => label.match(/\w+/g) ?? []).map(({ length }) => length);
  return styled(html("table", {}, html("thead", {}, html("tr", {}, html("td"), ...heads)), body), {
    "--groups": String(heads.length),
    "--longest-word": String(Math.max(0, ...wordLengths)),
  });
}
