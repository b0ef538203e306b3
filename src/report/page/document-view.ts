import { type Context, tinted, topicLabel } from "./context.ts";
import { html } from "./dom.ts";
import { marked } from "./marks.ts";
import { note, topicLink } from "./parts.ts";
import { stretchesOf } from "./passages.ts";
import { wholeWord } from "./search.ts";

/** A document to read, with its topic's words marked, or else each passage with its topic. */
export function documentView(context: Context, row: number): HTMLElement {
  const { data, store, text } = context;
  const { ids, titles, dates, topics, confidences, passages, shortened, longestText } = data.documents;
  const topic = topics[row];
  const words = passages ? [] : data.topics[topic]?.words.map((word) => wholeWord(word.text));
  const read = (part: "titles" | "texts") =>
    stretchesOf(data.documents, row, part).map((stretch) => {
      const content = marked(stretch.text, store.state.search?.terms ?? [], words);
      if (stretch.topic === undefined) return content;
      const passage = html(
        "span",
        { class: "passage", "data-topic": topicLabel(context, stretch.topic) },
        content,
      );
      return tinted(context, stretch.topic, passage);
    });
  const mentioned = new Set([topic, ...(passages?.[row].map(([id]) => id) ?? [])]);
  const facts = [`#${ids[row]}`, dates[row], topic >= 0 && text.confidence(confidences[row])];
  const cells = data.columns.flatMap(({ name, labels, places }) =>
    places[row] < 0 ? [] : [html("dt", {}, name), html("dd", {}, labels[places[row]])],
  );
  const isCut = shortened.includes(row);
  const article = html(
    "article",
    {},
    html("div", {}, ...[...mentioned].map((id) => topicLink(context, id))),
    context.host?.documentTools(context, row),
    titles[row] !== "" && html("h2", {}, ...read("titles")),
    html("p", { class: "facts" }, facts.filter(Boolean).join(" · ")),
    html("p", { class: "prose", dir: "auto" }, ...read("texts"), isCut && "…"),
    isCut && note(text.cut(longestText)),
    cells.length > 0 && html("dl", { class: "cells" }, ...cells),
  );
  return tinted(context, topic, article);
}
