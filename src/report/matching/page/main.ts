import { Store } from "../../page/store.ts";
import { STRINGS } from "../../page/strings.ts";
import { applyTheme, darkness, systemTheme } from "../../page/theme.ts";
import { unpack } from "../../page/unpack.ts";
import type { EventsData, PairsData } from "../data.ts";
import { eventsPage } from "./events-page.ts";
import type { State } from "./frame.ts";
import { pairsPage } from "./pairs-page.ts";

const data = await unpack<PairsData | EventsData>();
let store: Store<State>;

/** Components are built in one language, so a switch builds them anew on a store that none yet watches. */
function mount(state: State): void {
  store = new Store(state);
  document.documentElement.lang = STRINGS[state.language].tag;
  store.watch(["theme"], ({ theme }) => applyTheme(theme));
  document.body.replaceChildren("pairs" in data ? pairsPage(data, store) : eventsPage(data, store));
  document.title = document.querySelector("h1")?.textContent ?? "";
  store.watch(["language"], (next) => {
    if (next.language === state.language) return;
    mount(next);
    document.querySelector<HTMLElement>(".language")?.focus();
  });
}

mount({ language: data.language, theme: systemTheme(), chosen: 0, listed: "events", order: "largest" });
darkness.addEventListener("change", () => store.set({ theme: systemTheme() }));
