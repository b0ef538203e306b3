import { Parser } from "htmlparser2";
import { parseHTML } from "linkedom";
import { LIMITS } from "../../core/limits.ts";
import { countOf } from "../sources/lines.ts";
import { checkCount } from "../sources/size-checks.ts";

/** The little of the DOM that we use. The project is compiled without the browser's types. */
export interface DomNode {
  readonly nodeType: number;
  readonly localName?: string;
  readonly textContent: string;
  readonly childNodes: readonly DomNode[];
  getAttribute(name: string): string | null;
  querySelector(selectors: string): DomNode | null;
  querySelectorAll(selectors: string): readonly DomNode[];
  remove(): void;
}

export interface DomDocument extends DomNode {
  title: string;
  readonly body: DomNode;
}

/** A page may leave out any of these, and linkedom, unlike a browser, does not supply them. */
const FRAME_TAGS = /<\/?(?:!doctype|html|head|body)(?:\s[^<>]*)?>/gi;

export function isWholePage(html: string): boolean {
  return html.search(FRAME_TAGS) >= 0;
}

/** Parses a page or a fragment, all of it into the body. Nothing is fetched or run. */
export function parseHtml(html: string, name: string): DomDocument {
  const tags = countOf("<", html);
  checkCount(tags, LIMITS.tags, "tags", name);
  if (tags > LIMITS.htmlDepth) checkDepth(html, name);
  return parseHTML(`<html><head></head><body>${html.replace(FRAME_TAGS, "")}</body></html>`).document;
}

export function removeAll(root: DomNode, selectors: string): void {
  for (const element of root.querySelectorAll(selectors)) element.remove();
}

/** Parsing takes time that grows with the square of the depth, so this goes first, and stops at the limit. */
function checkDepth(html: string, name: string): void {
  let depth = 0;
  new Parser({
    onopentagname: () => checkCount(++depth, LIMITS.htmlDepth, "nestedTags", name),
    onclosetag: () => depth--,
  }).end(html);
}
