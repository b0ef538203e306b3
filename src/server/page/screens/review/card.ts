import { type Child, html } from "../../../../report/page/dom.ts";
import type { Review } from "../../../api/responses.ts";
import { field, form } from "../../controls.ts";
import type { AppStrings } from "../../strings.ts";
import type { Answer, Item } from "./session.ts";

const DIGITS = 9;

/** A key that presses the control that it is drawn in. */
export const shortcut = (key: string, shown = key) =>
  html("kbd", { "data-key": key, "aria-hidden": true }, shown);

/** One text, and the answers that can be given about it. */
export function card(
  text: AppStrings,
  item: Item,
  topics: Review["topics"],
  given: Answer | undefined,
  onAnswer: (answer: Answer) => void,
): HTMLElement[] {
  const chosen =
    given && ("topic" in given ? given.topic : topics.find(({ label }) => label === given.label)?.key);
  function choice(topic: string | -1, digit: number, label: string, about = ""): HTMLElement {
    const isFirst = topic === (chosen ?? item.topic ?? -1);
    return html(
      "button",
      { class: "choice", "aria-current": isFirst || undefined, onclick: () => onAnswer({ topic }) },
      shortcut(String(digit)),
      html("b", {}, label),
      html("span", { class: "facts" }, about),
      isFirst && html("span", { class: "chip" }, chosen ? text.yourAnswer : text.suggested),
      isFirst && shortcut("Enter", "↵"),
    );
  }
  const choices = listed(topics, [item.topic, ...item.alternatives, chosen]).map(
    ({ key, label, description, words }, at) => choice(key, at + 1, label, description ?? words.join(" · ")),
  );

  const name = html("input", {
    list: "topic-names",
    maxlength: 200,
    required: "",
    pattern: ".*\\S.*",
    autocomplete: "off",
  });
  const other = field(text.otherTopic, name);
  other.firstElementChild?.append(shortcut("/"));
  function answerByName(): void {
    const label = name.value.trim();
    const known = topics.find((topic) => topic.label.toLowerCase() === label.toLowerCase());
    onAnswer(known ? { topic: known.key } : { label });
  }
  const names = html(
    "datalist",
    { id: "topic-names" },
    ...topics.map(({ label }) => html("option", { value: label })),
  );

  return [
    html(
      "article",
      { class: "scroll", tabindex: -1 },
      html("p", { class: "facts" }, `#${item.id}`),
      item.title !== "" && html("h2", {}, ...inFocus(item, "title")),
      html("p", { class: "prose", dir: "auto" }, ...inFocus(item, "text")),
    ),
    html("div", { class: "choices" }, ...choices, choice(-1, 0, text.noTopic)),
    form("other", answerByName, other, names),
  ];
}

/** A digit for each. If all topics fit, each keeps its digit from one text to the next; otherwise the likeliest lead. */
function listed(topics: Review["topics"], likely: readonly unknown[]): Review["topics"] {
  if (topics.length <= DIGITS)
    return topics.toSorted((a, b) => a.key.localeCompare(b.key, "en", { numeric: true }));
  const leading = likely.flatMap((key) => topics.find((topic) => topic.key === key) ?? []);
  return [...new Set([...leading, ...topics])].slice(0, DIGITS);
}

/** A passage stands out from the rest of its document. */
function inFocus(item: Item, part: "title" | "text"): Child[] {
  const { start, end, field: within = "text", [part]: whole } = item;
  if (start === undefined) return [whole];
  const aside = (stretch: string) => html("span", { class: "around" }, stretch);
  if (within !== part) return [aside(whole)];
  return [
    aside(whole.slice(0, start)),
    html("mark", { class: "hit" }, whole.slice(start, end)),
    aside(whole.slice(end)),
  ];
}
