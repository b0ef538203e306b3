import { message } from "../../core/messages/message.ts";
import { parserError } from "../messages.ts";
import type { Prose, Source } from "../sources/source.ts";
import { type DomDocument, type DomNode, isWholePage, parseHtml, removeAll } from "./dom.ts";
import { lineOf, paragraphsOf } from "./dom-text.ts";
import { readText } from "./text.ts";

/** Below this, Readability takes in the sidebars too. Its default of 500 is a whole article in Chinese. */
const SHORTEST_ARTICLE = 100;
const BEFORE_SITE_NAME = /^\s*[-_|｜–—·]/;

const MARGINS = "body > header, body > footer, [role=banner], [role=contentinfo], aside, label";
/** Around an article, less text than this share of it is taken for a byline or a notice. */
const TRIMMINGS = 0.2;

/**
 * The article of a page. A fragment has no menus around it, and a page that is taken apart into paragraphs may hold
 * comments or reviews, which Readability drops; so both keep all their prose.
 */
export async function readHtml(source: Source): Promise<Prose> {
  const { name, note, options } = source;
  const html = await readText(source);
  const page = parseHtml(html, name);
  removeAll(page, "nav, [role=navigation], svg, [hidden]");
  const pageTitle = page.querySelector("title")?.textContent.replace(/\s+/g, " ").trim() ?? "";
  const headings = page.querySelectorAll("h1").flatMap((heading) => lineOf(heading) ?? []);
  // Taken first, because Readability dismantles the page.
  const everything = paragraphsOf(page.body);
  const links = new Set(page.querySelectorAll("a").map(lineOf));
  const margins = new Set(page.querySelectorAll(MARGINS).flatMap(paragraphsOf));

  page.title = pageTitle;
  const article = isWholePage(html) ? await findArticle(page, name) : undefined;
  const title = withoutSiteName(article?.title || pageTitle, headings) || headings[0];
  const main = article?.content ? paragraphsOf(article.content) : [];
  if (main.length === 0) return { title, paragraphs: everything };

  const inArticle = new Set(main);
  const prose = everything.filter((text) => inArticle.has(text) || !(links.has(text) || margins.has(text)));
  if (options.lines) return { title, paragraphs: prose };
  const others = prose.filter((text) => !inArticle.has(text) && !headings.includes(text));
  if (others.join("").length > TRIMMINGS * main.join("").length)
    note(message("files.outsideArticle", { name, start: others[0] }), "outside the article");
  return { title, paragraphs: main };
}

async function findArticle(page: DomDocument, name: string) {
  const { Readability } = await import("@mozilla/readability");
  try {
    const serializer = (node: DomNode) => node;
    return new Readability(page, { charThreshold: SHORTEST_ARTICLE, serializer }).parse();
  } catch (error) {
    throw parserError(error, name, "html");
  }
}

/** Readability trims a title by counting its words, which leaves "春雨_新闻网" whole. */
function withoutSiteName(title: string, headings: readonly string[]): string {
  const opensTitle = (heading: string) =>
    title.startsWith(heading) && BEFORE_SITE_NAME.test(title.slice(heading.length));
  return headings.find(opensTitle) ?? title;
}
