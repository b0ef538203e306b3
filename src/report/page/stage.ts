import { saveMenu } from "./charts/save.ts";
import { type Context, hasDocuments, measureName, type State } from "./context.ts";
import { type Child, html, withArrowKeys } from "./dom.ts";
import { groupingNames } from "./figures.ts";
import { groupsView } from "./groups-view.ts";
import { mapView } from "./map/map-view.ts";
import { measuresView } from "./measures-view.ts";
import { latestTopics } from "./overview.ts";
import { chooser } from "./parts.ts";
import { treeView } from "./tree-view.ts";
import { trendsView } from "./trends-view.ts";

interface View {
  readonly name: State["view"];
  /** The signal aborts when the view is taken down. */
  build(signal: AbortSignal): HTMLElement;
  /** How to read it. A view with several charts has none, and explains and saves each by itself. */
  hint?(): string;
  /** The heading of its picture, if its name says too little. */
  title?(): string;
  controls?(): Child[];
}

/** The views for which there is data, one at a time. Each is built when shown, and again when its figures change. */
export function stage(context: Context): HTMLElement {
  const { store, text } = context;
  const views = viewsOf(context);
  const tabs = views.map(({ name }) =>
    html("button", { role: "tab", onclick: () => store.set({ view: name }) }, text[name]),
  );
  const [hint, controls] = [html("p", { class: "hint" }), html("div", { class: "view-tools" })];
  const body = html("div", { class: "view", role: "tabpanel" });
  const current = () => views.find(({ name }) => name === store.state.view) ?? views[0];
  const save = saveMenu(context, text.saveChart, () => {
    const { name, title } = current();
    const chart = body.firstElementChild as HTMLElement;
    return { file: name, title: title?.() ?? text[name], hint: hint.textContent, chart };
  });
  const legend = html("div", { class: "legend" }, hint, save);

  let shown = new AbortController();
  store.watch(["view", "filters", "by", "within", "measure"], () => {
    shown.abort();
    shown = new AbortController();
    const view = current();
    const chart = view.build(shown.signal);
    if (chart.parentNode !== body) body.replaceChildren(chart);
    hint.textContent = view.hint?.() ?? "";
    legend.hidden = !view.hint;
  });
  store.watch(["view"], () => {
    const { name, controls: own } = current();
    for (const [at, view] of views.entries()) tabs[at].ariaSelected = String(view.name === name);
    body.ariaLabel = text[name];
    body.dataset.view = name;
    controls.replaceChildren(...(own?.() ?? []).filter((tool) => tool !== false && tool !== undefined));
  });
  const tabList = withArrowKeys(html("div", { role: "tablist" }, ...tabs));
  const strip = html("div", { class: "strip" }, tabList, controls);
  return html("main", { class: "stage" }, headline(context), strip, legend, body);
}

/** On a phone the overview is at the foot of the page, so what is new is named above the views too. */
function headline(context: Context): HTMLElement {
  const element = html("div", { class: "headline" });
  context.store.watch(["filters", "within"], () => element.replaceChildren(latestTopics(context) || ""));
  return element;
}

const groupName = ({ data, store }: Context) => store.state.by ?? data.groups?.name ?? groupingNames(data)[0];

function viewsOf(context: Context): View[] {
  const { data, store, text } = context;
  const { tree, trends, topics, measures } = data;
  const pairs = (names: readonly string[]) => names.map((name) => [name, name] as const);
  const groupings = pairs(groupingNames(data));
  const setBy = (by: string) => store.set({ by });
  const setWithin = (within: string) => store.set({ within });
  const measureChooser = () =>
    measures.length > 1 &&
    chooser(text.measure, pairs(measures), measureName(context), (measure) => store.set({ measure }));

  // The map follows the filters by itself, and keeps its camera.
  let map: HTMLElement | undefined;
  const views: View[] = hasDocuments(context)
    ? [{ name: "map", hint: () => text.mapHint, build: () => (map ??= mapView(context)) }]
    : [];
  if (!tree) return views;
  if (topics.length > 1 || views.length === 0)
    views.push({
      name: "tree",
      hint: () => text.treeHint,
      build: (signal) => treeView(context, tree, signal),
    });
  if (trends) {
    const choices = [["", text.allDocuments] as const, ...groupings];
    views.push({
      name: "trends",
      hint: () => {
        const { within } = context.figures();
        return text.trendsHint + (within ? text.expectedHint(within) : "");
      },
      build: (signal) => trendsView(context, signal),
      controls: () => [
        groupings.length > 0 && chooser(text.judgeWithin, choices, context.figures().within ?? "", setWithin),
      ],
    });
  }
  if (groupings.length > 0) {
    views.push({
      name: "groups",
      hint: () => text.groupsHint,
      title: () => `${text.groupBy} ${groupName(context)}`,
      build: (signal) => groupsView(context, groupName(context), signal),
      controls: () => [chooser(text.groupBy, groupings, groupName(context), setBy), measureChooser()],
    });
  }
  if (measures.length > 0) {
    views.push({
      name: "measures",
      build: (signal) => measuresView(context, measureName(context) ?? "", signal),
      controls: () => [measureChooser()],
    });
  }
  return views;
}
