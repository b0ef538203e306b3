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

export const note = (text: string) => html("p", { class: "note" }, text);

/** A heading in bold, then its figures. */
export const factsOf = (heading: string, ...facts: (string | false | undefined)[]) =>
  html("p", { class: "facts" }, html("b", {}, heading), ["", ...facts.filter(Boolean)].join(" · "));

/** A labelled choice among some `[value, caption]` pairs. */
export function chooser(
  label: string,
  options: readonly (readonly [string, string])[],
  chosen: string | undefined,
  choose: (value: string) => void,
): HTMLElement {
  const choices = options.map(([value, caption]) => html("option", { value }, caption));
  const select = html("select", { onchange: (): void => choose(select.value) }, ...choices);
  if (chosen !== undefined) select.value = chosen;
  return html("label", { class: "chooser" }, html("span", {}, label), select);
}
