import type { ReportColumn } from "../../data.ts";
import type { Context } from "../context.ts";
import { html, icon } from "../dom.ts";
import { dropDown } from "../drop-down.ts";
import { filterColumns, PERIODS } from "./filter.ts";
import { filterMenu } from "./menus.ts";

/** A menu for each column, and the button that shows them. The bar stays while any filter is on. */
export function filterBar(context: Context): { toggle: HTMLElement; bar: HTMLElement } | undefined {
  const { data, store, text } = context;
  const columns = filterColumns(data);
  if (columns.length === 0) return undefined;
  const status = html("span", { class: "facts", role: "status" });
  const clear = html(
    "button",
    { class: "tool", onclick: () => store.set({ filters: undefined }) },
    text.clear,
  );
  const menus = columns.map((column) => filterChip(context, column));
  const bar = html("div", { class: "filter-bar", hidden: "" }, ...menus, status, clear);
  const show = (isShown: boolean) => {
    bar.hidden = !isShown;
    toggle.ariaExpanded = String(isShown);
  };
  const onclick = () => show(Boolean(bar.hidden || store.state.filters));
  const toggle = html(
    "button",
    { class: "tool", "aria-expanded": false, onclick },
    icon("filter"),
    html("span", { class: "wide-only" }, text.filter),
  );
  toggle.ariaLabel = text.filter;
  store.watch(["filters"], ({ filters }) => {
    status.textContent = filters ? text.passing(context.figures().rows.length, data.documents.total) : "";
    clear.hidden = !filters;
    if (filters) show(true);
  });
  return { toggle, bar };
}

function filterChip(context: Context, column: ReportColumn): HTMLElement {
  const caption = html("span");
  const summary = html("summary", {}, caption, icon("unfold"));
  const element = dropDown("filter", summary, () => filterMenu(context, column));
  context.store.watch(["filters"], ({ filters }) => {
    element.classList.toggle("on", filters?.has(column.name) ?? false);
    caption.textContent = summary.title = filterCaption(context, column);
  });
  return element;
}

/** A column's name, with what its filter keeps. */
function filterCaption({ store, text }: Context, { name, labels }: ReportColumn): string {
  const filter = store.state.filters?.get(name);
  const title = name === PERIODS ? text.period : name;
  if (!filter) return title;
  if ("places" in filter)
    return `${title}: ${filter.places.map((place) => labels[place] ?? text.blank).join(", ")}`;
  const [from, to] = [filter.from, filter.to].map((end) => (name === PERIODS ? labels[end ?? -1] : end));
  if (from === undefined) return `${title} ≤ ${to}`;
  return to === undefined ? `${title} ≥ ${from}` : `${title}: ${from} – ${to}`;
}

/** Every filter that is on, in words. */
export const filterCaptions = (context: Context) =>
  filterColumns(context.data)
    .filter(({ name }) => context.store.state.filters?.has(name))
    .map((column) => filterCaption(context, column));
