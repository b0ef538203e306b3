import { saveButtons } from "./charts/save.ts";
import { type Context, matching, type Selection, showSelection, tinted, topicLabel } from "./context.ts";
import { bar, html, icon, iconButton, withArrowKeys } from "./dom.ts";
import { exportTopics } from "./export.ts";
import { count } from "./strings.ts";

interface Entry extends Selection {
  readonly button: HTMLElement;
  readonly parent?: Entry;
  readonly isParent: boolean;
}

/** Every topic with the number of its documents that the filters and the search keep. Many go under their parents. */
export function topicList(context: Context): HTMLElement {
  const { data, store, text } = context;
  const opened = new Set<Entry>();

  function entryOf(label: string, topics: readonly number[], parent?: Entry): Entry {
    const isParent = topics.length > 1;
    const onclick = () => {
      const isSelected = String(store.state.selection?.topics) === String(topics);
      if (isSelected) opened.delete(entry);
      store.set({ selection: isSelected ? undefined : { label, topics }, row: undefined });
    };
    const kind = isParent ? "topic parent" : parent ? "topic child" : "topic";
    const button = tinted(context, topics[0], html("button", { class: kind, title: label, onclick }));
    const entry = { label, topics, button, parent, isParent };
    return entry;
  }
  const topicEntry = (id: number, parent?: Entry) => entryOf(topicLabel(context, id), [id], parent);
  const entries =
    data.parents?.flatMap(({ label, topics }) => {
      const parent = entryOf(label, topics);
      return parent.isParent
        ? [parent, ...topics.map((id) => topicEntry(id, parent))]
        : topicEntry(topics[0]);
    }) ?? data.topics.map(({ id }) => topicEntry(id));
  if (data.documents.topics.includes(-1)) entries.push(topicEntry(-1));
  const list = html("div", { class: "scroll" }, ...entries.map(({ button }) => button));

  store.watch(["search", "filters"], () => {
    const sizes = entries.map(({ topics }) => matching(context, context.figures().rowsOf(topics)).length);
    const largest = Math.max(1, ...sizes);
    for (const [at, { label, button, isParent }] of entries.entries()) {
      button.classList.toggle("faded", sizes[at] === 0);
      button.replaceChildren(
        html("span", { class: "name" }, label),
        html("span", { class: "number" }, count(sizes[at]), isParent && icon("unfold")),
        bar(sizes[at] / largest),
      );
    }
  });
  showSelection(
    context,
    entries.map(({ button, topics }) => [button, topics] as const),
  );
  store.watch(["selection", "search"], ({ selection, search }) => {
    const first = entries.find(({ topics }) => topics.every((id) => selection?.topics.includes(id)));
    if (first) opened.add(first.parent ?? first);
    for (const entry of entries) {
      const { button, parent } = entry;
      if (entry.isParent) button.ariaExpanded = String(opened.has(entry));
      const hasHits = search !== undefined && !button.classList.contains("faded");
      if (parent) button.hidden = !opened.has(parent) && !hasHits;
    }
    // On a phone the whole page would scroll.
    if (list.scrollHeight > list.clientHeight) first?.button.scrollIntoView({ block: "nearest" });
  });

  const tools = html(
    "div",
    { class: "tools" },
    saveButtons(context, () => ({ file: "topics", title: text.topics, hint: text.topicsHint, chart: list })),
    iconButton("download", text.exportTopics, () => exportTopics(context)),
  );
  return html(
    "nav",
    { class: "topics", "aria-label": text.topics },
    html("div", { class: "strip" }, html("h2", { class: "eyebrow" }, text.topics), tools),
    withArrowKeys(list),
    context.host?.listTools(),
  );
}
