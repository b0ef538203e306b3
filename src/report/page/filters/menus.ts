import { sizesIn } from "../../../topics/views/statistics/counts.ts";
import type { ReportColumn } from "../../data.ts";
import type { Context } from "../context.ts";
import { html } from "../dom.ts";
import { fold } from "../fold.ts";
import { chooser } from "../parts.ts";
import { count } from "../strings.ts";
import { type Filter, filterRows, PERIODS, withFilter } from "./filter.ts";

/** Up to this many values are taken in at a glance: they need no search, and numbers need no range. */
const FEW = 12;
const MOST_LISTED = 200;

/** The controls that set one column's filter. */
export function filterMenu(context: Context, column: ReportColumn): HTMLElement[] {
  const { store } = context;
  const set = (filter?: Filter) =>
    store.set({ filters: withFilter(store.state.filters, column.name, filter), row: undefined });
  const filter = store.state.filters?.get(column.name);
  if (column.name !== PERIODS && !(column.numbers && column.labels.length > FEW))
    return valueList(context, column, new Set(filter && "places" in filter ? filter.places : []), set);

  const range = { ...(filter && !("places" in filter) && filter) };
  return (["from", "to"] as const).map((end) => {
    const change = (value: string) => {
      range[end] = value === "" ? undefined : Number(value);
      set((range.from ?? range.to) === undefined ? undefined : { ...range });
    };
    if (column.name === PERIODS) {
      const periods = column.labels.map((label, at) => [String(at), label] as const);
      return chooser(context.text[end], [["", "…"], ...periods], String(range[end] ?? ""), change);
    }
    const numbers = column.numbers?.filter((number) => number !== null);
    const placeholder = numbers?.at(end === "from" ? 0 : -1);
    const oninput = (): void => change(input.value);
    const input = html("input", { type: "number", step: "any", placeholder, value: range[end], oninput });
    return html("label", { class: "chooser" }, html("span", {}, context.text[end]), input);
  });
}

/** Each value with a box to tick, and how many documents have it among those that the other filters keep. */
function valueList(
  { data, store, text }: Context,
  { name, labels, places }: ReportColumn,
  ticked: Set<number>,
  set: (filter?: Filter) => void,
): HTMLElement[] {
  const passes = filterRows(data, withFilter(store.state.filters, name));
  const [blanks, ...sizes] = sizesIn({
    places: places.map((place, row) => (passes[row] ? place + 1 : -1)),
    count: labels.length + 1,
  });
  const option = (place: number) => {
    const onchange = () => {
      if (!ticked.delete(place)) ticked.add(place);
      set(ticked.size > 0 ? { places: [...ticked] } : undefined);
    };
    return html(
      "label",
      {},
      html("input", { type: "checkbox", checked: ticked.has(place) ? "" : undefined, onchange }),
      html("span", {}, labels[place] ?? text.blank),
      html("span", { class: "number" }, count(sizes[place] ?? blanks)),
    );
  };
  const list = html("div", { class: "values scroll" });
  const fill = () => {
    const wanted = fold(finder.value.trim());
    const found = [...labels.keys()].filter((place) => !wanted || fold(labels[place]).includes(wanted));
    list.replaceChildren(
      ...found.slice(0, MOST_LISTED).map(option),
      places.includes(-1) && !wanted ? option(-1) : "",
      found.length > MOST_LISTED
        ? html("p", { class: "facts" }, text.moreValues(found.length - MOST_LISTED))
        : "",
    );
  };
  const finder = html("input", { placeholder: text.findValue, "aria-label": text.findValue, oninput: fill });
  fill();
  return labels.length > FEW ? [finder, list] : [list];
}
