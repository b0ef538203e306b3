import type { NewsEvent } from "../../../matching/result.ts";
import { bar, html, icon, percent, styled } from "../../page/dom.ts";
import { marked, snippet } from "../../page/marks.ts";
import { section } from "../../page/parts.ts";
import { searchDocuments, wholeWord } from "../../page/search.ts";
import type { Store } from "../../page/store.ts";
import { count } from "../../page/strings.ts";
import type { EventsData } from "../data.ts";
import { header, paged, type State, sidebar } from "./frame.ts";
import { WORDS } from "./strings.ts";

const COLOURS = 8;
const MOST_COLUMNS = 60;
const DAY = 86_400_000;

const dateOf = (day?: number) => (day === undefined ? "" : new Date(day * DAY).toISOString().slice(0, 10));
const spanOf = (first = "", last = "") => (first === last ? first : `${first} – ${last}`);
const tinted = (event: number, element: HTMLElement) =>
  styled(element, { "--tint": `var(--colour-${event % COLOURS})` });

export function eventsPage(data: EventsData, store: Store<State>): HTMLElement {
  const { events, articles } = data;
  const { language } = store.state;
  const words = WORDS[language];
  const members = events.map((): number[] => []);
  const last = Number.MAX_VALUE;
  const inOrder = [...articles.keys()].sort((a, b) => (articles[a].day ?? last) - (articles[b].day ?? last));
  for (const row of inOrder) members[articles[row].event]?.push(row);

  const button = ({ id, label, size }: NewsEvent) => {
    const onclick = () => store.set({ chosen: id, row: undefined });
    const parts = [html("span", { class: "name" }, label), html("span", { class: "number" }, count(size))];
    return tinted(
      id,
      html(
        "button",
        { class: "topic", title: label, value: id, onclick },
        ...parts,
        bar(size / events[0].size),
      ),
    );
  };
  const list = html("div", { class: "scroll" });
  const searched = {
    titles: articles.map(({ title }) => title ?? ""),
    texts: articles.map(({ text }) => text),
  };
  store.watch(["query"], ({ query }) => {
    const search = searchDocuments(searched, query);
    const found = events.filter(({ id }) => !search || members[id].some((row) => search.found[row]));
    list.replaceChildren(
      found.length > 0 ? paged(found, button, language) : html("p", { class: "note" }, words.nothing),
    );
  });

  const [stage, reader] = [html("main", { class: "event scroll" }), html("aside", { class: "panel" })];
  store.watch(["chosen"], ({ chosen }) => {
    if (events[chosen])
      tinted(chosen, stage).replaceChildren(eventView(data, events[chosen], members[chosen], store));
    stage.scrollTop = 0;
  });
  store.watch(["chosen", "row"], ({ chosen, row: opened }) => {
    if (!events[chosen]) return;
    const row = opened ?? members[chosen][0];
    const { id, title, text, day, isCut } = articles[row];
    const mark = (passage: string) => marked(passage, [], events[chosen].keywords.map(wholeWord));
    const article = html(
      "article",
      {},
      Boolean(title) && html("h2", {}, mark(title ?? "")),
      html("p", { class: "prose", dir: "auto" }, mark(text)),
      Boolean(isCut) && html("p", { class: "note" }, words.cut),
    );
    const strip = html("div", { class: "strip facts" }, html("span", {}, `#${id}`), dateOf(day));
    tinted(chosen, reader).replaceChildren(strip, html("div", { class: "scroll", tabindex: 0 }, article));
    for (const each of stage.querySelectorAll<HTMLButtonElement>(".documents > button"))
      each.ariaPressed = String(+each.value === row);
    // On a phone the article lies below the list.
    if (opened !== undefined) reader.scrollIntoView({ block: "nearest" });
  });

  const input = html("input", {
    type: "search",
    placeholder: words.search,
    "aria-label": words.search,
    value: store.state.query,
  });
  input.addEventListener("input", () => store.set({ query: input.value }));
  const days = inOrder.flatMap((row) => articles[row].day ?? []);
  const facts = [
    words.articleCount(articles.length),
    words.eventCount(events.length, events.filter(({ size }) => size > 1).length),
    spanOf(dateOf(days[0]), dateOf(days.at(-1))),
  ];
  const top = header(
    store,
    data.title ?? words.eventsTitle,
    facts.filter(Boolean),
    html("label", { class: "search" }, icon("search"), input),
  );
  return html("div", { class: "report events" }, top, sidebar(store, words.events, list), stage, reader);
}

function eventView(
  { articles }: EventsData,
  event: NewsEvent,
  rows: readonly number[],
  store: Store<State>,
): HTMLElement {
  const { language } = store.state;
  const words = WORDS[language];
  const opener = (row: number) => ({ value: row, onclick: () => store.set({ row }) });
  const preview = (row: number) => {
    const { title, text, day } = articles[row];
    const parts = [
      html("b", {}, title ?? ""),
      html("span", { class: "excerpt" }, snippet(text)),
      html("span", { class: "facts" }, dateOf(day)),
    ];
    return html("button", opener(row), html("span", { class: "preview" }, ...parts));
  };
  const days = rows.flatMap((row) => articles[row].day ?? []);
  const facts = [words.articleCount(event.size), spanOf(event.firstDate, event.lastDate)];
  return html(
    "div",
    {},
    html("h2", { dir: "auto" }, event.label),
    html("p", { class: "facts" }, facts.filter(Boolean).join(" · ")),
    html("p", { class: "keywords" }, ...event.keywords.map((keyword) => html("span", {}, keyword))),
    section(
      words.summary,
      html(
        "blockquote",
        {},
        ...event.summary.map(({ text, document }) => html("button", opener(document), text)),
      ),
    ),
    days[0] !== days.at(-1) && section(words.perDay, ...timeline(days)),
    section(words.articles, paged(rows, preview, language, "documents")),
  );
}

/** A column a day, or a few days where the span is long. `days` is in order. */
function timeline(days: readonly number[]): HTMLElement[] {
  const [first, last] = [days[0], days[days.length - 1]];
  const step = Math.ceil((last - first + 1) / MOST_COLUMNS);
  const sizes = new Array<number>(Math.floor((last - first) / step) + 1).fill(0);
  for (const day of days) sizes[Math.floor((day - first) / step)]++;
  const tallest = Math.max(...sizes);
  const columns = sizes.map((size, at) => {
    const title = `${spanOf(dateOf(first + at * step), dateOf(first + (at + 1) * step - 1))}: ${size}`;
    return styled(html("span", { title }), { height: percent(size / tallest) });
  });
  const ends = [first, last].map((day) => html("span", {}, dateOf(day)));
  return [html("div", { class: "days" }, ...columns), html("div", { class: "facts ends" }, ...ends)];
}
