import MarkdownIt from "markdown-it";
// CommonMark leaves the asterisks in "**注意：**正文".
import cjkEmphasis from "markdown-it-cjk-friendly";
import footnotes from "markdown-it-footnote";
import { sum } from "../../core/arrays.ts";
import { LIMITS } from "../../core/limits.ts";
import { parserError } from "../messages.ts";
import { countOf } from "../sources/lines.ts";
import { checkCount } from "../sources/size-checks.ts";
import type { Prose, Source } from "../sources/source.ts";
import { parseHtml, removeAll } from "./dom.ts";
import { lineOf, paragraphsOf } from "./dom-text.ts";
import { splitFrontMatter } from "./front-matter.ts";
import { readText } from "./text.ts";

/** GitHub's task boxes and alert labels, which plain Markdown takes for text. */
const MARKER = /^\[(?:[ xX]|![A-Z]+)\]\s+/;

/** Goes by way of HTML, which Markdown may contain anywhere. */
export async function readMarkdown(source: Source): Promise<Prose> {
  const { title, body } = splitFrontMatter(await readText(source));
  const page = parseHtml(render(body, source.name), source.name);
  removeAll(page, "pre, .footnote-ref, .footnote-backref");
  for (const link of page.querySelectorAll("a")) {
    if (link.textContent === link.getAttribute("href")) link.remove();
  }
  return {
    title: title ?? lineOf(page.querySelector("h1")),
    paragraphs: paragraphsOf(page.body).map((paragraph) => paragraph.replace(MARKER, "")),
  };
}

function render(markdown: string, name: string): string {
  const marks = sum(Array.from("\n*_`[|", (mark) => countOf(mark, markdown)));
  checkCount(marks, LIMITS.tags, "marks", name);
  // At its own limit of nesting, the parser would drop the rest of the file in silence.
  const parser = new MarkdownIt({ html: true, maxNesting: Infinity }).use(footnotes).use(cjkEmphasis);
  try {
    return parser.render(markdown);
  } catch (error) {
    throw parserError(error, name, "markdown");
  }
}
