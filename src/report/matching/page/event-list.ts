import type { NewsEvent, Story } from "../../../matching/result.ts";
import { bar, html } from "../../page/dom.ts";
import { count } from "../../page/strings.ts";
import { type Events, spanOf, tinted } from "./event-view.ts";
import { paged, type State } from "./frame.ts";

type Entry = NewsEvent | Story;

/** Dates are written so that they sort as text. What has none comes last. */
const ORDERS: Record<State["order"], (a: Entry, b: Entry) => number> = {
  largest: (a, b) => b.size - a.size,
  newest: ({ lastDate: a = "" }, { lastDate: b = "" }) => +(a < b) - +(a > b),
  oldest: ({ firstDate: a = "~" }, { firstDate: b = "~" }) => +(a > b) - +(a < b),
};

/** The column of events or of stories, with the choice between them and of their order. */
export function eventList({ data: { events, stories }, store, words, shownOf }: Events): HTMLElement {
  const list = html("div", { class: "scroll" });
  const isChosen = (id: number, { listed, chosen, story }: State) =>
    listed === "events" ? id === chosen && story === undefined : id === (story ?? events[chosen]?.story);
  const hitsOf = (entry: Entry) => ("events" in entry ? entry.events : [entry.id]).flatMap(shownOf).length;

  function button(entry: Entry, largest: number): HTMLElement {
    const { id, label, size } = entry;
    const choice =
      "events" in entry ? { story: id, chosen: entry.events[0] } : { story: undefined, chosen: id };
    const facts = [spanOf(entry), store.state.search && words.hits(hitsOf(entry))]
      .filter(Boolean)
      .join(" · ");
    return tinted(
      id,
      html(
        "button",
        {
          class: "topic",
          title: label,
          value: id,
          "aria-pressed": String(isChosen(id, store.state)),
          onclick: () => store.set({ ...choice, row: undefined }),
        },
        html("span", { class: "name" }, label),
        html("span", { class: "number" }, count(size)),
        facts !== "" && html("span", { class: "facts" }, facts),
        bar(size / largest),
      ),
    );
  }

  const tabs = (["events", "stories"] as const)
    .slice(0, stories.length > 0 ? 2 : 1)
    .map((listed) =>
      html(
        "button",
        { class: "eyebrow", value: listed, onclick: () => store.set({ listed }) },
        words[listed],
      ),
    );
  store.watch(["listed", "order", "search"], ({ listed, order, search, language }) => {
    const all: readonly Entry[] = listed === "events" ? events : stories;
    const found = all.filter((entry) => !search || hitsOf(entry) > 0).sort(ORDERS[order]);
    const largest = all.reduce((most, { size }) => Math.max(most, size), 0);
    list.replaceChildren(
      found.length > 0
        ? paged(found, (entry) => button(entry, largest), language)
        : html("p", { class: "note" }, words.nothing),
    );
    list.scrollTop = 0;
    for (const tab of tabs) tab.ariaPressed = String(tab.value === listed);
  });
  store.watch(["chosen", "story"], (state) => {
    for (const each of list.querySelectorAll<HTMLButtonElement>("button.topic"))
      each.ariaPressed = String(isChosen(+each.value, state));
  });

  const orders = Object.keys(ORDERS) as State["order"][];
  const select = html(
    "select",
    { "aria-label": words.order },
    ...orders.map((order) => html("option", { value: order }, words[order])),
  );
  select.value = store.state.order;
  select.addEventListener("change", () => store.set({ order: orders[select.selectedIndex] }));
  const strip = html("div", { class: "strip" }, ...tabs, events.some(({ firstDate }) => firstDate) && select);
  return html("nav", { class: "topics", "aria-label": words.events }, strip, list);
}
