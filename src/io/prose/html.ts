import { InputError } from "../../core/errors.ts";
import { reasonOf } from "../messages.ts";
import type { Prose, Source } from "../sources/source.ts";
import { type DomDocument, type DomNode, isWholePage, parseHtml, removeAll } from "./dom.ts";
import { lineOf, paragraphsOf } from "./dom-text.ts";
import { readText } from "./text.ts";

/** Below this, Readability takes in the sidebars too. Its default of 500 is a whole article in Chinese. */
const SHORTEST_ARTICLE = 100;
const BEFORE_SITE_NAME = /^\s*[-_|｜–—·]/;

/** The main text of a page, or all the text of a fragment, which has no menus around it. */
export async function readHtml(source: Source): Promise<Prose> {
  const html = await readText(source);
  const page = parseHtml(html, source.name);
  removeAll(page, "nav, [role=navigation], svg, [hidden]");
  const pageTitle = page.querySelector("title")?.textContent.replace(/\s+/g, " ").trim() ?? "";
  const headings = page.querySelectorAll("h1").flatMap((heading) => lineOf(heading) ?? []);
  // Taken first, because Readability dismantles the page.
  const everything = paragraphsOf(page.body);

  page.title = pageTitle;
  const article = isWholePage(html) ? await findArticle(page, source.name) : undefined;
  const main = article?.content ? paragraphsOf(article.content) : [];
  return {
    title: withoutSiteName(article?.title || pageTitle, headings) || headings[0],
    paragraphs: main.length > 0 ? main : everything,
  };
}

async function findArticle(page: DomDocument, name: string) {
  const { Readability } = await import("@mozilla/readability");
  try {
    const serializer = (node: DomNode) => node;
    return new Readability(page, { charThreshold: SHORTEST_ARTICLE, serializer }).parse();
  } catch (error) {
    throw new InputError(
      `Cannot find the text of ${name} (${reasonOf(error)}). Save the page as plain text.`,
    );
  }
}

/** Readability trims a title by counting its words, which leaves "春雨_新闻网" whole. */
function withoutSiteName(title: string, headings: readonly string[]): string {
  const opensTitle = (heading: string) =>
    title.startsWith(heading) && BEFORE_SITE_NAME.test(title.slice(heading.length));
  return headings.find(opensTitle) ?? title;
}
