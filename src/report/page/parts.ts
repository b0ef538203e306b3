import { type Context, selectTopic, tinted, topicLabel } from "./context.ts";
import { type Child, html } from "./dom.ts";

export const section = (title: string, ...content: Child[]) =>
  html("section", {}, html("h3", { class: "eyebrow" }, title), ...content);

/** A topic's name, which selects it. */
export function topicLink(context: Context, topic: number, ...after: Child[]): HTMLElement {
  const name = html("span", { class: "name" }, topicLabel(context, topic));
  const onclick = () => selectTopic(context, topic);
  return tinted(context, topic, html("button", { class: "link", onclick }, name, ...after));
}

/** Says so if texts were shortened. */
export function shorteningNote({ data, text }: Context): Child {
  const { shortened, longestText } = data.documents;
  return shortened.length > 0 && html("p", { class: "note" }, text.someCut(shortened.length, longestText));
}
