import { type Context, hasDocuments, isSample, type Preferences } from "./context.ts";
import { html, icon, iconButton } from "./dom.ts";
import { exportDocuments } from "./export.ts";
import { filterBar } from "./filters/bar.ts";
import { searchDocuments } from "./search.ts";
import { STRINGS } from "./strings.ts";

const TYPING_PAUSE_MS = 150;

export const seal = () =>
  html("span", { class: "seal", title: "wenmai", lang: "zh-CN", "aria-hidden": true }, "脉");

/** The buttons for the language and the theme. */
export function switches(store: {
  state: Preferences;
  set(change: Partial<Preferences>): void;
}): HTMLElement[] {
  const text = STRINGS[store.state.language];
  const switchLanguage = () => store.set({ language: store.state.language === "en" ? "zh" : "en" });
  const switchTheme = () => store.set({ theme: store.state.theme === "dark" ? "light" : "dark" });
  return [
    html("button", { class: "tool language", onclick: switchLanguage }, text.otherLanguage),
    iconButton("theme", text.theme, switchTheme),
  ];
}

export function header(context: Context): HTMLElement {
  const { data, store, text, host } = context;
  const periods = data.trends?.labels ?? [];
  const facts = [text.documentCount(data.documents.total), text.topicCount(data.topics.length)];
  if (periods.length > 1)
    facts.push(text.span(periods[0], periods[periods.length - 1], data.trends?.period === "week"));
  if (data.where?.length) facts.push(text.where(data.where));
  if (isSample(context)) facts.push(text.sampled(data.documents.ids.length));
  const title = isSample(context) ? text.exportSample : text.exportAll;
  const save = () => exportDocuments(data, data.documents.ids.keys());
  const filters = filterBar(context);
  return html(
    "header",
    { class: "header" },
    host?.home() ?? seal(),
    html(
      "hgroup",
      {},
      html("h1", {}, data.title ?? text.title),
      html(
        "p",
        { class: "facts" },
        ...facts.flatMap((fact, at) => [at > 0 && " · ", html("span", { class: "fact" }, fact)]),
      ),
    ),
    hasDocuments(context) && searchBox(context),
    html(
      "div",
      { class: "tools" },
      filters?.toggle,
      host?.downloads() ??
        (hasDocuments(context) &&
          html("button", { class: "tool", title, onclick: save }, icon("download"), "CSV")),
      ...switches(store),
    ),
    filters?.bar,
  );
}

function searchBox({ data, store, text }: Context): HTMLElement {
  const input = html("input", { type: "search", placeholder: text.search, "aria-label": text.search });
  let timer: number | undefined;
  input.addEventListener("input", () => {
    clearTimeout(timer);
    const search = () => store.set({ search: searchDocuments(data.documents, input.value), row: undefined });
    timer = setTimeout(search, TYPING_PAUSE_MS);
  });
  store.watch(["search"], ({ search }) => {
    if (document.activeElement !== input) input.value = search?.query ?? "";
  });
  return html("label", { class: "search" }, icon("search"), input, html("kbd", { "aria-hidden": true }, "/"));
}
