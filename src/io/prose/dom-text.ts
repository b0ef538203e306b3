import type { DomNode } from "./dom.ts";

const TEXT_NODE = 3;
const BLOCKS = tags(`
  address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer form
  h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr ul`);
const NOT_PROSE = tags("script style noscript template title nav svg iframe select button rt rp");
/** Chinese puts no space where its source was wrapped. */
const WRAP_IN_CHINESE =
  /(?<=[\p{Script=Han}\u3001-\u303f\uff01-\uff60])[ \t]*\r?\n[ \t]*(?=[\p{Script=Han}\u3001-\u303f\uff01-\uff60])/gu;

/** The text of each block, as a browser would show it. `textContent` would glue the blocks together. */
export function paragraphsOf(root: DomNode): string[] {
  let text = "";
  // A stack, since unclosed tags can nest deeper than calls can.
  const pending: (DomNode | string)[] = [root];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (typeof node === "string") text += node;
    else if (node.nodeType === TEXT_NODE) text += unwrap(node.textContent);
    else if (node.localName === "br") text += "\n";
    else if (node.localName === "pre") text += `\n\n${node.textContent}\n\n`;
    else if (!NOT_PROSE.has(node.localName)) {
      const edge = BLOCKS.has(node.localName) ? "\n\n" : "";
      text += edge;
      pending.push(edge);
      for (const child of node.childNodes.toReversed()) pending.push(child);
    }
  }
  const lines = text.split("\n").map((line) => line.replace(/[ \t\u00a0]+/g, " ").trim());
  return lines
    .join("\n")
    .split(/\n{2,}/)
    .map((paragraph) => paragraph.trim())
    .filter(Boolean);
}

/** The text of a heading, if there is one with any. */
export function lineOf(heading: DomNode | null | undefined): string | undefined {
  return (heading && paragraphsOf(heading).join(" ")) || undefined;
}

function unwrap(source: string): string {
  return source.replace(WRAP_IN_CHINESE, "").replace(/[\r\n]/g, " ");
}

function tags(list: string): ReadonlySet<string | undefined> {
  return new Set(list.trim().split(/\s+/));
}
