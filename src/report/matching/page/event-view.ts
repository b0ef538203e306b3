import type { NewsEvent, Story } from "../../../matching/result.ts";
import { html, percent, styled } from "../../page/dom.ts";
import { marked, snippet } from "../../page/marks.ts";
import { section } from "../../page/parts.ts";
import type { Store } from "../../page/store.ts";
import type { EventsData } from "../data.ts";
import { paged, type State } from "./frame.ts";
import type { Words } from "./strings.ts";

/** What the parts of the events page share. */
export interface Events {
  readonly data: EventsData;
  readonly store: Store<State>;
  readonly words: Words;
  /** Each event's articles, in the order of their dates. */
  readonly members: readonly (readonly number[])[];
  /** Those of an event's articles that the search finds; all, without one. */
  shownOf(event: number): number[];
}

const COLOURS = 8;
const MOST_COLUMNS = 60;

export const spanOf = ({ firstDate = "", lastDate = "" }: Pick<NewsEvent, "firstDate" | "lastDate">) =>
  firstDate === lastDate ? firstDate : `${firstDate} – ${lastDate}`;

export const tinted = (id: number, element: HTMLElement) =>
  styled(element, { "--tint": `var(--colour-${id % COLOURS})` });

function heading(entry: NewsEvent | Story, counts: readonly string[]): HTMLElement[] {
  return [
    html("h2", { dir: "auto" }, entry.label),
    html("p", { class: "facts" }, [...counts, spanOf(entry)].filter(Boolean).join(" · ")),
    html("p", { class: "keywords" }, ...entry.keywords.map((keyword) => html("span", {}, keyword))),
  ];
}

export function eventView({ data, store, words, members, shownOf }: Events, event: NewsEvent): HTMLElement {
  const { language, search } = store.state;
  const hits = search?.terms ?? [];
  const opener = (row: number) => ({ value: row, onclick: () => store.set({ row }) });
  const preview = (row: number) => {
    const { title, text, date = "" } = data.articles[row];
    const parts = [
      html("b", {}, marked(title ?? "", hits)),
      html("span", { class: "excerpt" }, marked(snippet(text, hits), hits)),
      html("span", { class: "facts" }, date),
    ];
    return html("button", opener(row), html("span", { class: "preview" }, ...parts));
  };
  const dated = members[event.id].flatMap((row) => {
    const { day, date } = data.articles[row];
    return day === undefined ? [] : { day, date };
  });
  const story = data.stories[event.story];
  const shown = shownOf(event.id);
  const quotes = event.summary.map(({ text, document }) => html("button", opener(document), text));
  return html(
    "div",
    {},
    ...heading(event, [words.articleCount(event.size)]),
    story &&
      html(
        "button",
        { class: "to-story", onclick: () => store.set({ story: story.id, row: undefined }) },
        words.partOf(story.label, story.events.length),
      ),
    section(words.summary, html("blockquote", {}, ...quotes)),
    dated[0]?.day !== dated.at(-1)?.day && section(words.perDay, ...columns(dated)),
    section(search ? words.hits(shown.length) : words.articles, paged(shown, preview, language, "documents")),
  );
}

/** A story as a timeline of its events. */
export function storyView({ data: { events }, store, words }: Events, story: Story): HTMLElement {
  const step = (id: number) => {
    const event = events[id];
    return html(
      "button",
      { onclick: () => store.set({ story: undefined, chosen: id, row: undefined }) },
      html(
        "span",
        { class: "facts" },
        [spanOf(event), words.articleCount(event.size)].filter(Boolean).join(" · "),
      ),
      html("b", { dir: "auto" }, event.label),
      html("span", { class: "excerpt", dir: "auto" }, event.summary[0]?.text ?? ""),
    );
  };
  return html(
    "div",
    {},
    ...heading(story, [words.eventsIn(story.events.length), words.articleCount(story.size)]),
    section(
      story.firstDate ? words.timeline : words.unordered,
      paged(story.events, step, store.state.language, "timeline"),
    ),
  );
}

/** A column a day, or a few days where the span is long. The articles are in order. */
function columns(articles: readonly { day: number; date?: string }[]): HTMLElement[] {
  const [first, last] = [articles[0], articles[articles.length - 1]];
  const step = Math.ceil((last.day - first.day + 1) / MOST_COLUMNS);
  const bins = Array.from(
    { length: Math.floor((last.day - first.day) / step) + 1 },
    (): (string | undefined)[] => [],
  );
  for (const { day, date } of articles) bins[Math.floor((day - first.day) / step)].push(date);
  const tallest = Math.max(...bins.map(({ length }) => length));
  const bars = bins.map((dates) => {
    const title =
      dates.length > 0 ? `${spanOf({ firstDate: dates[0], lastDate: dates.at(-1) })}: ${dates.length}` : "";
    return styled(html("span", { title }), { height: percent(dates.length / tallest) });
  });
  const ends = [first, last].map(({ date = "" }) => html("span", {}, date));
  return [html("div", { class: "days" }, ...bars), html("div", { class: "facts ends" }, ...ends)];
}
