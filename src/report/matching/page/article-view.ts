import { html, icon } from "../../page/dom.ts";
import { marked } from "../../page/marks.ts";
import { wholeWord } from "../../page/search.ts";
import { STRINGS } from "../../page/strings.ts";
import { type Events, tinted } from "./event-view.ts";

/** The open article, or else one of the chosen event. On a phone it is a sheet over the list, and only when opened. */
export function articleView({ data, store, words, shownOf }: Events, stage: HTMLElement): HTMLElement {
  const { events, articles } = data;
  const reader = html("aside", { class: "panel" });
  const close = html(
    "button",
    {
      class: "tool close",
      "aria-label": STRINGS[store.state.language].close,
      onclick: () => store.set({ row: undefined }),
    },
    icon("close"),
  );
  store.watch(["chosen", "story", "row", "search"], ({ chosen, row: opened, search }) => {
    const event = events[chosen];
    if (!event) return;
    const row = opened ?? (search && shownOf(chosen)[0]) ?? event.lead;
    const { id, title, text, date = "", isCut } = articles[row];
    const mark = (passage: string) => marked(passage, search?.terms ?? [], event.keywords.map(wholeWord));
    const article = html(
      "article",
      {},
      Boolean(title) && html("h2", {}, mark(title ?? "")),
      html("p", { class: "prose", dir: "auto" }, mark(text)),
      Boolean(isCut) && html("p", { class: "note" }, words.cut),
    );
    const strip = html("div", { class: "strip facts" }, html("span", {}, `#${id}`), date, close);
    const scroller = html("div", { class: "scroll", tabindex: 0 }, article);
    tinted(chosen, reader).replaceChildren(strip, scroller);
    reader.classList.toggle("open", opened !== undefined);
    const hit = scroller.querySelector(".hit");
    if (hit)
      scroller.scrollTop = hit.getBoundingClientRect().top - scroller.getBoundingClientRect().top - 120;
    for (const each of stage.querySelectorAll<HTMLButtonElement>(".documents > button"))
      each.ariaPressed = String(+each.value === row);
  });
  return reader;
}
