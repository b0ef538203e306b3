import type { Language } from "../../data.ts";
import type { Preferences } from "../../page/context.ts";
import { html } from "../../page/dom.ts";
import { seal, switches } from "../../page/header.ts";
import type { Search } from "../../page/search.ts";
import type { Store } from "../../page/store.ts";
import { STRINGS } from "../../page/strings.ts";

export interface State extends Preferences {
  /** The open pair or event. */
  readonly chosen: number;
  /** The open article of an event. */
  readonly row?: number;
  /** The story whose timeline is shown in the event's place. */
  readonly story?: number;
  readonly listed: "events" | "stories";
  readonly order: "largest" | "newest" | "oldest";
  readonly search?: Search;
}

const PAGE = 100;

export function header(
  store: Store<State>,
  title: string,
  facts: readonly string[],
  search?: HTMLElement,
): HTMLElement {
  return html(
    "header",
    { class: "header" },
    seal(),
    html("hgroup", {}, html("h1", {}, title), html("p", { class: "facts" }, facts.join(" · "))),
    search,
    html("div", { class: "tools" }, ...switches(store)),
  );
}

/** A list that is built a page at a time. */
export function paged<T>(
  items: readonly T[],
  build: (item: T) => HTMLElement,
  language: Language,
  name = "",
): HTMLElement {
  const list = html("div", { class: name });
  const more = html(
    "button",
    { class: "tool more", onclick: () => extend()[0].focus() },
    STRINGS[language].more,
  );
  function extend(): HTMLElement[] {
    const page = items.slice(list.childElementCount, list.childElementCount + PAGE).map(build);
    list.append(...page);
    more.hidden = list.childElementCount === items.length;
    return page;
  }
  extend();
  return html("div", {}, list, more);
}

/** The column of pairs. Its buttons carry their numbers as values. */
export function sidebar(store: Store<State>, heading: string, list: HTMLElement): HTMLElement {
  store.watch(["chosen"], ({ chosen }) => {
    for (const button of list.querySelectorAll<HTMLButtonElement>("button.topic"))
      button.ariaPressed = String(+button.value === chosen);
  });
  const strip = html("div", { class: "strip" }, html("h2", { class: "eyebrow" }, heading));
  return html("nav", { class: "topics", "aria-label": heading }, strip, list);
}
