import { type Context, tinted, topicLabel } from "./context.ts";
import { html } from "./dom.ts";
import { marked, snippet } from "./marks.ts";

const PAGE = 20;

/** A document in a few lines. */
export function preview(context: Context, row: number, withTopic: boolean): HTMLElement {
  const { titles, texts, dates, topics } = context.data.documents;
  const hits = context.store.state.search?.terms ?? [];
  const body = snippet(texts[row], hits).trim() || (titles[row] ? "" : context.text.blank);
  const topic = withTopic && html("span", { class: "name" }, topicLabel(context, topics[row]));
  const element = html(
    "span",
    { class: "preview" },
    html("b", {}, marked(titles[row], hits)),
    html("span", { class: "excerpt" }, marked(body, hits)),
    html("span", { class: "facts" }, topic, dates[row]),
  );
  return tinted(context, topics[row], element);
}

/** Previews that open their documents, a page at a time. */
export function documentList(context: Context, rows: readonly number[]): HTMLElement {
  const { store, text } = context;
  if (rows.length === 0) return html("p", { class: "note" }, text.nothing);
  const withTopic = store.state.selection?.topics.length !== 1;
  const list = html("div", { class: "documents" });
  const more = html("button", { class: "tool more", onclick: () => extend()[0].focus() }, text.more);
  function extend(): HTMLElement[] {
    const shown = list.childElementCount;
    const page = rows
      .slice(shown, shown + PAGE)
      .map((row) => html("button", { onclick: () => store.set({ row }) }, preview(context, row, withTopic)));
    list.append(...page);
    more.hidden = list.childElementCount === rows.length;
    return page;
  }
  extend();
  return html("div", {}, list, more);
}
