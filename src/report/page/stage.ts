import { saveButtons } from "./charts/save.ts";
import { type Context, hasDocuments, measureName, type State } from "./context.ts";
import { type Child, html, withArrowKeys } from "./dom.ts";
import { groupingNames } from "./figures.ts";
import { groupsView } from "./groups-view.ts";
import { mapView } from "./map/map-view.ts";
import { measuresView } from "./measures-view.ts";
import { chooser } from "./parts.ts";
import { treeView } from "./tree-view.ts";
import { trendsView } from "./trends-view.ts";

interface View {
  readonly name: State["view"];
  /** The signal aborts when the view is taken down. */
  build(signal: AbortSignal): HTMLElement;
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

  let shown = new AbortController();
  store.watch(["view", "filters", "by", "within", "measure"], () => {
    shown.abort();
    shown = new AbortController();
    const chart = current().build(shown.signal);
    if (chart.parentNode !== body) body.replaceChildren(chart);
  });
  store.watch(["view"], () => {
    const { name, controls: own } = current();
    for (const [at, view] of views.entries()) tabs[at].ariaSelected = String(view.name === name);
    body.ariaLabel = text[name];
    body.dataset.view = name;
    hint.textContent = name === "measures" ? "" : text[`${name}Hint`];
    const picture = () => {
      const { within } = context.figures();
      const judged = name === "trends" && within ? ` · ${text.judgeWithin} ${within}` : "";
      const title = name === "groups" ? `${text.groupBy} ${groupName(context)}` : text[name] + judged;
      return { file: name, title, hint: hint.textContent, chart: body.firstElementChild as HTMLElement };
    };
    const tools = [...(own?.() ?? []), name !== "measures" && saveButtons(context, picture)];
    controls.replaceChildren(...tools.filter((tool) => tool !== false && tool !== undefined));
  });
  const tabList = withArrowKeys(html("div", { role: "tablist" }, ...tabs));
  return html("main", { class: "stage" }, html("div", { class: "strip" }, tabList, controls), hint, body);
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
    ? [{ name: "map", build: () => (map ??= mapView(context)) }]
    : [];
  if (!tree) return views;
  if (topics.length > 1 || views.length === 0)
    views.push({ name: "tree", build: (signal) => treeView(context, tree, signal) });
  if (trends) {
    const choices = [["", text.allDocuments] as const, ...groupings];
    views.push({
      name: "trends",
      build: (signal) => trendsView(context, signal),
      controls: () => [
        groupings.length > 0 && chooser(text.judgeWithin, choices, context.figures().within ?? "", setWithin),
      ],
    });
  }
  if (groupings.length > 0) {
    views.push({
      name: "groups",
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
