import { type Context, measureName, tinted, topicLabel } from "./context.ts";
import { html } from "./dom.ts";
import { marked, snippet } from "./marks.ts";
import { stretchesOf } from "./passages.ts";

const PAGE = 20;

/** A document in a few lines. */
export function preview(context: Context, row: number, withTopic: boolean): HTMLElement {
  const { titles, texts, dates, topics } = context.data.documents;
  const hits = context.store.state.search?.terms ?? [];
  const body =
    snippet(hits.length > 0 ? texts[row] : relevantText(context, row), hits).trim() ||
    (titles[row] ? "" : context.text.blank);
  const topic = withTopic && html("span", { class: "name" }, topicLabel(context, topics[row]));
  const measure = context.data.columns.find(({ name }) => name === measureName(context));
  const value =
    measure && measure.places[row] >= 0 && `${measure.name} ${measure.labels[measure.places[row]]}`;
  const element = html(
    "span",
    { class: "preview" },
    html("b", {}, marked(titles[row], hits)),
    html("span", { class: "excerpt" }, marked(body, hits)),
    html("span", { class: "facts" }, topic, value && html("span", {}, value), dates[row]),
  );
  return tinted(context, topics[row], element);
}

/** The passages that are about the selected topics, or else the whole text. */
function relevantText({ data: { documents }, store }: Context, row: number): string {
  const stretches = stretchesOf(documents, row, "texts");
  const isRelevant = stretches.map(
    ({ topic }) => topic !== undefined && store.state.selection?.topics.includes(topic),
  );
  if (!isRelevant.includes(true)) return documents.texts[row];
  const parts = stretches.map(({ text }, at) => (isRelevant[at] || !/[\p{L}\p{N}]/u.test(text) ? text : "…"));
  return parts.join("").replace(/…[\s\p{P}]*…/gu, "…");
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
