import { type Context, tinted } from "./context.ts";
import { html } from "./dom.ts";
import { marked } from "./marks.ts";
import { topicLink } from "./parts.ts";
import { wholeWord } from "./search.ts";

/** A document to read, with its topic's words marked. */
export function documentView(context: Context, row: number): HTMLElement {
  const { data, store, text } = context;
  const { ids, titles, texts, dates, topics, confidences, shortened, longestText } = data.documents;
  const topic = topics[row];
  const words = data.topics[topic]?.words.map((word) => wholeWord(word.text));
  const mark = (passage: string) => marked(passage, store.state.search?.terms ?? [], words);
  const facts = [`#${ids[row]}`, dates[row], topic >= 0 && text.confidence(confidences[row])];
  const isCut = shortened.includes(row);
  const article = html(
    "article",
    {},
    topicLink(context, topic),
    context.host?.documentTools(context, row),
    titles[row] !== "" && html("h2", {}, mark(titles[row])),
    html("p", { class: "facts" }, facts.filter(Boolean).join(" · ")),
    html("p", { class: "prose", dir: "auto" }, mark(texts[row]), isCut && "…"),
    isCut && html("p", { class: "note" }, text.cut(longestText)),
  );
  return tinted(context, topic, article);
}
