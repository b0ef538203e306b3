import type { ReportData } from "../data.ts";
import type { Context, Host, State } from "./context.ts";
import { html } from "./dom.ts";
import { figuresFor } from "./figures.ts";
import { header } from "./header.ts";
import { findRegions } from "./map/regions.ts";
import { assignColours } from "./palette.ts";
import { panel } from "./panel.ts";
import { stage } from "./stage.ts";
import { Store } from "./store.ts";
import { STRINGS } from "./strings.ts";
import { applyTheme, darkness, systemTheme } from "./theme.ts";
import { topicList } from "./topic-list.ts";

/** The whole report, in the language that the store has now. */
export function reportView(data: ReportData, store: Store<State>, host?: Host): HTMLElement {
  const regions = findRegions(data.documents, data.topics.length);
  const text = STRINGS[store.state.language];
  const colours = assignColours(regions, data.parents);
  const figures = figuresFor(data, () => store.state);
  const context: Context = { data, store, regions, colours, text, host, figures };
  const parts = [header(context), topicList(context), stage(context), panel(context)];
  return html("div", { class: "report" }, ...parts);
}

/** The keys that work anywhere in a report but in a field. */
export function handleKey(store: Store<State>, event: KeyboardEvent): void {
  if (event.target instanceof HTMLInputElement && !/range|checkbox/.test(event.target.type)) return;
  if (event.key === "Escape")
    store.set(store.state.row === undefined ? { selection: undefined } : { row: undefined });
  if (event.key === "/") {
    event.preventDefault();
    document.querySelector<HTMLElement>("[type=search]")?.focus();
  }
}

/** Makes a report the whole page. */
export function mountReport(root: HTMLElement, data: ReportData): void {
  /** Components are built in one language, so a switch builds them anew on a store that none yet watches. */
  function mount(state: State): void {
    const text = STRINGS[state.language];
    store = new Store(state);
    document.documentElement.lang = text.tag;
    document.title = data.title ?? text.title;
    store.watch(["theme"], ({ theme }) => applyTheme(theme));
    root.replaceChildren(reportView(data, store));
    store.watch(["language"], (next) => {
      if (next.language === state.language) return;
      mount(next);
      root.querySelector<HTMLElement>(".language")?.focus();
    });
  }

  let store: Store<State>;
  mount({ language: data.language, theme: systemTheme(), view: "map" });
  darkness.addEventListener("change", () => store.set({ theme: systemTheme() }));
  document.addEventListener("keydown", (event) => handleKey(store, event));
}
