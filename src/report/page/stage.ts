import type { Context, State } from "./context.ts";
import { html, withArrowKeys } from "./dom.ts";
import { groupsView } from "./groups-view.ts";
import { mapView } from "./map/map-view.ts";
import { treeView } from "./tree-view.ts";
import { trendsView } from "./trends-view.ts";

/** The map, the tree, the trends and the groups, one at a time. Each is built when first shown. */
export function stage(context: Context): HTMLElement {
  const { data, store, text } = context;
  const { tree, trends, groups } = data;
  const views: { name: State["view"]; build: () => HTMLElement; built?: HTMLElement }[] = [
    { name: "map", build: () => mapView(context) },
  ];
  if (tree?.children.length) views.push({ name: "tree", build: () => treeView(context, tree) });
  if (trends?.periods.length) views.push({ name: "trends", build: () => trendsView(context, trends) });
  if (groups?.topics.length) views.push({ name: "groups", build: () => groupsView(context, groups) });

  const tabs = views.map(({ name }) =>
    html("button", { role: "tab", onclick: () => store.set({ view: name }) }, text[name]),
  );
  const hint = html("p", { class: "hint" });
  const body = html("div", { class: "view", role: "tabpanel" });
  store.watch(["view"], ({ view: name }) => {
    for (const [at, view] of views.entries()) {
      tabs[at].ariaSelected = String(view.name === name);
      if (view.name !== name) continue;
      view.built ??= view.build();
      body.replaceChildren(view.built);
    }
    body.ariaLabel = text[name];
    hint.textContent = text[`${name}Hint`];
  });
  const tabList = withArrowKeys(html("div", { role: "tablist" }, ...tabs));
  return html("main", { class: "stage" }, html("div", { class: "strip" }, tabList, hint), body);
}
