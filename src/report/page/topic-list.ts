import { type Context, isOnly, selectTopic, tinted, topicLabel } from "./context.ts";
import { bar, html, iconButton, withArrowKeys } from "./dom.ts";
import { exportTopics } from "./export.ts";
import { count } from "./strings.ts";

/** Every topic with its size or, during a search, its number of matches. */
export function topicList(context: Context): HTMLElement {
  const { data, store, text } = context;
  const { topics } = data.documents;
  const ids = [...data.topics.keys(), ...(topics.includes(-1) ? [-1] : [])];
  const buttons = ids.map((id) => {
    const onclick = () =>
      isOnly(store.state.selection, id)
        ? store.set({ selection: undefined, row: undefined })
        : selectTopic(context, id);
    return tinted(context, id, html("button", { class: "topic", title: topicLabel(context, id), onclick }));
  });

  const list = html("div", { class: "scroll" }, ...buttons);

  store.watch(["search"], ({ search }) => {
    const sizes = new Map<number, number>();
    for (const row of search?.rows ?? []) sizes.set(topics[row], (sizes.get(topics[row]) ?? 0) + 1);
    // Not counted from the rows, which may be a sample.
    if (!search) {
      for (const { id, size } of data.topics) sizes.set(id, size);
      sizes.set(
        -1,
        data.topics.reduce((left, { size }) => left - size, data.documents.total),
      );
    }
    const largest = Math.max(1, ...sizes.values());
    for (const [at, id] of ids.entries()) {
      const size = sizes.get(id) ?? 0;
      buttons[at].classList.toggle("faded", size === 0);
      buttons[at].replaceChildren(
        html("span", { class: "name" }, topicLabel(context, id)),
        html("span", { class: "number" }, count(size)),
        bar(size / largest),
      );
    }
  });
  store.watch(["selection"], ({ selection }) => {
    for (const [at, id] of ids.entries())
      buttons[at].ariaPressed = String(selection?.topics.includes(id) ?? false);
    // On a phone the whole page would scroll.
    if (selection && list.scrollHeight > list.clientHeight)
      buttons[ids.indexOf(selection.topics[0])].scrollIntoView({ block: "nearest" });
  });

  const save = iconButton("download", text.exportTopics, () => exportTopics(data));
  return html(
    "nav",
    { class: "topics", "aria-label": text.topics },
    html("div", { class: "strip" }, html("h2", { class: "eyebrow" }, text.topics), save),
    withArrowKeys(list),
    context.host?.listTools(),
  );
}
