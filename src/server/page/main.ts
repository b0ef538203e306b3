import type { Preferences } from "../../report/page/context.ts";
import { Store } from "../../report/page/store.ts";
import { applyTheme, darkness, systemTheme } from "../../report/page/theme.ts";
import type { App } from "./app.ts";
import { connect } from "./client.ts";
import { compareScreen } from "./screens/compare.ts";
import { homeScreen } from "./screens/home.ts";
import { jobScreen } from "./screens/job.ts";
import { previewScreen } from "./screens/preview.ts";
import { reviewScreen } from "./screens/review/review.ts";
import { textScreen } from "./screens/text.ts";
import { signIn } from "./sign-in.ts";
import { APP_STRINGS } from "./strings.ts";

const CHOSEN = "wenmai.preferences";

const chosen = (): Partial<Preferences> => JSON.parse(localStorage.getItem(CHOSEN) ?? "{}");
const usual = (): Preferences => ({
  language: navigator.language.startsWith("zh") ? "zh" : "en",
  theme: systemTheme(),
});

const preferences = new Store<Preferences>({ ...usual(), ...chosen() });
let leave = new AbortController();
const appNow = (): App => ({
  text: APP_STRINGS[preferences.state.language],
  preferences,
  signal: leave.signal,
});
connect(() => signIn(appNow()));

function screenOf(app: App): HTMLElement {
  const [, section, id = "", part] = /^#\/(\w+)(?:\/(\w+))?(\/review)?$/.exec(location.hash) ?? [];
  if (section === "uploads") return previewScreen(app, id);
  if (section === "jobs") return part ? reviewScreen(app, id) : jobScreen(app, id);
  if (section === "text") return textScreen(app);
  return section === "compare" ? compareScreen(app) : homeScreen(app);
}

function show(): void {
  const wasOnSwitch = document.activeElement?.matches(".language");
  leave.abort();
  leave = new AbortController();
  const app = appNow();
  document.documentElement.lang = app.text.tag;
  document.title = "wenmai 文脉";
  document.body.replaceChildren(screenOf(app));
  if (wasOnSwitch) document.querySelector<HTMLElement>(".language")?.focus();
}

preferences.watch(["theme"], ({ theme }) => applyTheme(theme));
preferences.watch(["language"], show);
// Only what differs from the system's is kept, so the rest goes on following that.
preferences.watch(["language", "theme"], (state) => {
  const own = Object.entries(state).filter(([name, value]) => value !== usual()[name as keyof Preferences]);
  localStorage.setItem(CHOSEN, JSON.stringify(Object.fromEntries(own)));
});
darkness.addEventListener("change", () => preferences.set({ theme: systemTheme() }));
addEventListener("hashchange", () => {
  show();
  scrollTo(0, 0);
});
// A file that is dropped where nothing takes it would replace the page.
for (const name of ["dragover", "drop"] as const)
  addEventListener(name, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
