import { html } from "./dom.ts";

/** Any of some patterns, the longest first so that a phrase wins over its words. */
const anyOf = (sources: readonly string[]) =>
  sources.toSorted((a, b) => b.length - a.length).join("|") || "(?!)";

/** A text with the search's hits and the topic's words marked. Both are given as patterns' sources. */
export function marked(
  text: string,
  hits: readonly string[],
  words: readonly string[] = [],
): DocumentFragment {
  const fragment = document.createDocumentFragment();
  let end = 0;
  for (const match of text.matchAll(new RegExp(`(${anyOf(hits)})|${anyOf(words)}`, "giu"))) {
    fragment.append(
      text.slice(end, match.index),
      html("mark", { class: match[1] ? "hit" : "word" }, match[0]),
    );
    end = match.index + match[0].length;
  }
  fragment.append(text.slice(end));
  return fragment;
}

const SNIPPET = 240;
const LEAD = 30;

/** A short stretch of a text: around the first hit, or else its start. */
export function snippet(text: string, hits: readonly string[] = []): string {
  const hit = text.search(new RegExp(anyOf(hits), "iu"));
  const lead = hit > LEAD ? hit - LEAD : 0;
  const start = lead && lead + text.slice(lead, hit).indexOf(" ") + 1;
  const stretch = text.slice(start, start + SNIPPET).replace(/\p{Surrogate}/gu, "");
  return `${start > 0 ? "…" : ""}${stretch}${start + SNIPPET < text.length ? "…" : ""}`;
}
