import { html, icon } from "../../page/dom.ts";
import { searchDocuments } from "../../page/search.ts";
import type { Store } from "../../page/store.ts";
import type { EventsData } from "../data.ts";
import { articleView } from "./article-view.ts";
import { eventList } from "./event-list.ts";
import { type Events, eventView, spanOf, storyView, tinted } from "./event-view.ts";
import { header, type State } from "./frame.ts";
import { WORDS } from "./strings.ts";

export function eventsPage(data: EventsData, store: Store<State>): HTMLElement {
  const { events, stories, articles } = data;
  const words = WORDS[store.state.language];
  const members = events.map((): number[] => []);
  const last = Number.MAX_VALUE;
  const inOrder = [...articles.keys()].sort((a, b) => (articles[a].day ?? last) - (articles[b].day ?? last));
  for (const row of inOrder) members[articles[row].event]?.push(row);
  const shownOf = (event: number) => members[event].filter((row) => store.state.search?.found[row] ?? true);
  const page: Events = { data, store, words, members, shownOf };

  const stage = html("main", { class: "event scroll" });
  store.watch(["chosen", "story", "search"], ({ chosen, story }) => {
    if (story !== undefined) tinted(story, stage).replaceChildren(storyView(page, stories[story]));
    else if (events[chosen]) tinted(chosen, stage).replaceChildren(eventView(page, events[chosen]));
    stage.scrollTop = 0;
  });

  const searched = {
    titles: articles.map(({ title }) => title ?? ""),
    texts: articles.map(({ text }) => text),
  };
  const input = html("input", {
    type: "search",
    placeholder: words.search,
    "aria-label": words.search,
    value: store.state.search?.query ?? "",
  });
  input.addEventListener("input", () => {
    const search = searchDocuments(searched, input.value);
    const { chosen } = store.state;
    const stays = !search?.rows.length || members[chosen].some((row) => search.found[row]);
    const first = stays ? undefined : events.find(({ id }) => members[id].some((row) => search.found[row]));
    store.set({ search, row: undefined, ...(first && { chosen: first.id, story: undefined }) });
  });

  const dates = inOrder.flatMap((row) => articles[row].date ?? []);
  const facts = [
    words.articleCount(articles.length),
    words.eventCount(events.length, events.filter(({ size }) => size > 1).length),
    dates.length > 0 ? spanOf({ firstDate: dates[0], lastDate: dates.at(-1) }) : words.noDates,
  ];
  const search = html("label", { class: "search" }, icon("search"), input);
  const top = header(store, data.title ?? words.eventsTitle, facts, search);
  return html("div", { class: "report events" }, top, eventList(page), stage, articleView(page, stage));
}
