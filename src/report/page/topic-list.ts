import { saveMenu } from "./charts/save.ts";
import { type Context, matching, showSelection, tinted } from "./context.ts";
import { bar, html, icon, withArrowKeys } from "./dom.ts";
import { exportTopics } from "./export.ts";
import { type Entry, outline } from "./outline.ts";
import { count } from "./strings.ts";

/** Every topic with the number of its documents that the filters and the search keep. Parents open on a click. */
export function topicList(context: Context): HTMLElement {
  const { store, text } = context;
  const entries = outline(context);
  const parentOf = ({ topics: [id] }: Entry) =>
    entries.find(({ kind, topics }) => kind === "parent" && topics.includes(id));
  const opened = new Set<Entry | undefined>();

  const buttons = entries.map((entry) => {
    const { label, topics, kind } = entry;
    const onclick = () => {
      const isSelected = String(store.state.selection?.topics) === String(topics);
      if (isSelected) opened.delete(entry);
      store.set({ selection: isSelected ? undefined : { label, topics }, row: undefined });
    };
    return tinted(
      context,
      topics[0],
      html("button", { class: "topic", "data-kind": kind, title: label, onclick }),
    );
  });
  const list = html("div", { class: "scroll" }, ...buttons);

  store.watch(["search", "filters"], () => {
    const sizes = entries.map(({ topics }) => matching(context, context.figures().rowsOf(topics)).length);
    const largest = Math.max(1, ...sizes);
    for (const [at, { label, kind }] of entries.entries()) {
      buttons[at].classList.toggle("faded", sizes[at] === 0);
      buttons[at].replaceChildren(
        html("span", { class: "name" }, label),
        html("span", { class: "number" }, count(sizes[at]), kind === "parent" && icon("unfold")),
        bar(sizes[at] / largest),
      );
    }
  });
  showSelection(
    context,
    entries.map(({ topics }, at) => [buttons[at], topics] as const),
  );
  store.watch(["selection", "search"], ({ selection, search }) => {
    const first = entries.findIndex(({ topics }) => topics.every((id) => selection?.topics.includes(id)));
    if (first >= 0) opened.add(parentOf(entries[first]));
    for (const [at, entry] of entries.entries()) {
      const hasHits = search !== undefined && !buttons[at].classList.contains("faded");
      if (entry.kind === "parent") buttons[at].ariaExpanded = String(opened.has(entry));
      if (entry.kind === "child") buttons[at].hidden = !opened.has(parentOf(entry)) && !hasHits;
    }
    // On a phone the whole page would scroll.
    if (list.scrollHeight > list.clientHeight) buttons[first]?.scrollIntoView({ block: "nearest" });
  });

  const picture = () => ({ file: "topics", title: text.topics, hint: text.topicsHint, chart: list });
  const menu = saveMenu(context, text.saveTopics, picture, () => exportTopics(context));
  return html(
    "nav",
    { class: "topics", "aria-label": text.topics },
    html("div", { class: "strip" }, html("h2", { class: "eyebrow" }, text.topics), menu),
    withArrowKeys(list),
    context.host?.listTools(),
  );
}
