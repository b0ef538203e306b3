import type { ReportData } from "../data.ts";
import type { Context, State } from "./context.ts";
import { html, styled } from "./dom.ts";
import { header } from "./header.ts";
import { findRegions } from "./map/regions.ts";
import { assignColours, NO_TOPIC, PALETTES } from "./palette.ts";
import { panel } from "./panel.ts";
import { stage } from "./stage.ts";
import { Store } from "./store.ts";
import { STRINGS } from "./strings.ts";
import { topicList } from "./topic-list.ts";

export function mountReport(root: HTMLElement, data: ReportData): void {
  const regions = findRegions(data.documents, data.topics.length);
  const colours = assignColours(regions);
  const darkness = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (darkness.matches ? "dark" : "light");

  /** Components are built in one language, so a switch builds them anew on a store that none yet watches. */
  function mount(state: State): void {
    store = new Store(state);
    const context: Context = { data, store, regions, colours, text: STRINGS[state.language] };
    document.documentElement.lang = context.text.tag;
    document.title = data.title ?? context.text.title;
    store.watch(["theme"], ({ theme }) => applyTheme(theme));
    const parts = [header(context), topicList(context), stage(context), panel(context)];
    root.replaceChildren(html("div", { class: "report" }, ...parts));
    store.watch(["language"], (next) => {
      if (next.language === state.language) return;
      mount(next);
      root.querySelector<HTMLElement>(".language")?.focus();
    });
  }

  let store: Store<State>;
  mount({ language: data.language, theme: systemTheme(), view: "map" });
  darkness.addEventListener("change", () => store.set({ theme: systemTheme() }));
  document.addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLInputElement && event.target.type === "search") return;
    if (event.key === "Escape")
      store.set(store.state.row === undefined ? { selection: undefined } : { row: undefined });
    if (event.key === "/") {
      event.preventDefault();
      root.querySelector<HTMLElement>("[type=search]")?.focus();
    }
  });
}

function applyTheme(theme: State["theme"]): void {
  const colours = Object.fromEntries(PALETTES[theme].map((colour, at) => [`--colour-${at}`, colour]));
  styled(document.documentElement, { ...colours, "--colour-none": NO_TOPIC }).dataset.theme = theme;
}
