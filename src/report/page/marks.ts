import { html } from "./dom.ts";
import { findFolded } from "./fold.ts";

/** Any of some patterns, the longest first so that a phrase wins over its words. */
const anyOf = (sources: readonly string[]) =>
  sources.toSorted((a, b) => b.length - a.length).join("|") || "(?!)";

/** A text with a search's `terms` and some `wholeWord` patterns marked. */
export function marked(
  text: string,
  hits: readonly string[],
  words: readonly string[] = [],
): DocumentFragment {
  const fragment = document.createDocumentFragment();
  let done = 0;
  for (const { start, end, match } of findFolded(
    text,
    new RegExp(`(${anyOf(hits)})|${anyOf(words)}`, "gu"),
  )) {
    const mark = html("mark", { class: match[1] ? "hit" : "word" }, text.slice(start, end));
    fragment.append(text.slice(done, start), mark);
    done = end;
  }
  fragment.append(text.slice(done));
  return fragment;
}

const SNIPPET = 240;
const LEAD = 30;

/** A short stretch of a text: around the first hit, or else its start. */
export function snippet(text: string, hits: readonly string[] = []): string {
  const [first] = hits.length > 0 ? findFolded(text, new RegExp(anyOf(hits), "gu")) : [];
  const hit = first?.start ?? 0;
  const lead = hit > LEAD ? hit - LEAD : 0;
  const start = lead && lead + text.slice(lead, hit).indexOf(" ") + 1;
  const stretch = text.slice(start, start + SNIPPET).replace(/\p{Surrogate}/gu, "");
  return `${start > 0 ? "…" : ""}${stretch}${start + SNIPPET < text.length ? "…" : ""}`;
}
