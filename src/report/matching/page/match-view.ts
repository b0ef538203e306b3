import type { Language } from "../../data.ts";
import { bar, html } from "../../page/dom.ts";
import { marked } from "../../page/marks.ts";
import { wholeWord } from "../../page/search.ts";
import { Store } from "../../page/store.ts";
import type { Article, Evidence, Place } from "../data.ts";
import { type Choice, graphView, nameOf, sideOf } from "./graph-view.ts";
import { WORDS, type Words } from "./strings.ts";

/** The verdict on a pair, and its concept graph between its two articles. It fills its parent. */
export function matchView(result: Evidence, a: Article, b: Article, language: Language): HTMLElement {
  const words = WORDS[language];
  const choice: Choice = new Store({});
  const caption = html("p", { class: "facts chosen-concept", "aria-live": "polite" });
  choice.watch(["concept"], ({ concept: at = -1 }) => {
    const concept = result.concepts[at];
    const said = concept && [
      nameOf(concept, words),
      words.agreement(concept.agreement),
      words.sentences(concept.a.length, concept.b.length),
    ];
    caption.textContent = said?.join(" · ") ?? words.hint;
  });
  const verdict = html(
    "div",
    { class: `verdict ${result.match ? "both" : ""}` },
    html("h2", {}, result.match ? words.match : words.noMatch),
    bar(result.score),
    html("span", { class: "number" }, `${words.score} ${result.score.toFixed(2)}`),
  );
  const middle = html(
    "div",
    { class: "evidence scroll" },
    verdict,
    graphView(result, choice, words),
    caption,
    factTable(result, choice, words),
  );
  const [left, right] = [
    articleView("a", a, result, choice, words),
    articleView("b", b, result, choice, words),
  ];
  return html("div", { class: "matching" }, html("div", { class: "sides" }, left, middle, right));
}

function factTable({ facts }: Evidence, choice: Choice, words: Words): HTMLElement {
  const sides = ["a", "both", "b"] as const;
  const kinds = (["names", "numbers", "dates"] as const).filter((kind) =>
    sides.some((side) => facts[kind][side].length > 0),
  );
  const headings = sides.map((side) =>
    html("th", { class: side, scope: "col" }, html("span", { class: "name" }, words[side])),
  );
  const button = (fact: string) => {
    const choose = () =>
      choice.set({ concept: undefined, fact: choice.state.fact === fact ? undefined : fact });
    const element = html("button", { class: "fact", onclick: choose }, fact);
    choice.watch(["fact"], (state) => {
      element.ariaPressed = String(state.fact === fact);
    });
    return element;
  };
  const rows = kinds.map((kind) =>
    html(
      "tr",
      {},
      html("th", { class: "eyebrow", scope: "row" }, words[kind]),
      ...sides.map((side) => html("td", {}, ...facts[kind][side].map(button))),
    ),
  );
  return html("table", {}, html("tr", {}, html("td"), ...headings), ...rows);
}

/** An article with the chosen concept's sentences or the chosen fact lit, or else with all that it shares marked. */
function articleView(
  side: "a" | "b",
  article: Article,
  { concepts, facts, marks }: Evidence,
  choice: Choice,
  words: Words,
): HTMLElement {
  const [title, prose] = [html("h2", { dir: "auto" }), html("p", { class: "prose", dir: "auto" })];
  const scroller = html("div", { class: "scroll", tabindex: 0 }, title, prose);
  const patternsOf = (chosen: Evidence["concepts"]) =>
    chosen.flatMap(({ keywords }) => keywords.map(wholeWord));
  const shared = patternsOf(concepts.filter((concept) => sideOf(concept) === "both"));
  const sharedFacts = Object.values(facts).flatMap(({ both }) => both);
  choice.watch(["concept", "fact"], ({ concept: at = -1, fact }) => {
    const concept = concepts[at];
    const wanted = fact === undefined ? sharedFacts : [fact];
    const places = concept?.[side] ?? marks[side].filter((mark) => wanted.includes(mark.fact));
    const patterns = concept ? patternsOf([concept]) : fact === undefined ? shared : [];
    const isChoosing = Boolean(concept) || fact !== undefined;
    const light = (text: string) =>
      isChoosing
        ? html("span", { class: "sentence" }, marked(text, [], patterns))
        : html("mark", { class: "word" }, text);
    title.replaceChildren(
      ...lit(
        article.title ?? "",
        places.filter(({ inTitle }) => inTitle),
        patterns,
        light,
      ),
    );
    prose.replaceChildren(
      ...lit(
        article.text,
        places.filter(({ inTitle }) => !inTitle),
        patterns,
        light,
      ),
    );
    const tone = concept ? sideOf(concept) : sharedFacts.includes(wanted[0]) || !isChoosing ? "both" : side;
    scroller.className = `scroll ${tone} ${isChoosing ? "choosing" : ""}`;
    const first = scroller.querySelector<HTMLElement>(".sentence");
    if (first) scroller.scrollTo({ top: first.offsetTop - 60 });
  });
  const strip = html(
    "div",
    { class: `strip ${side}` },
    html("span", { class: "eyebrow name" }, words.article(side.toUpperCase())),
    html("span", { class: "facts" }, String(article.id ?? "")),
  );
  return html("article", {}, strip, scroller);
}

/** A text with some places lit, in order, and some patterns marked between them. */
function lit(
  text: string,
  places: readonly Place[],
  patterns: readonly string[],
  light: (text: string) => Node,
): Node[] {
  const nodes: Node[] = [];
  let done = 0;
  for (const { start, end } of places) {
    // A shorter name may lie inside a longer one.
    if (start < done) continue;
    nodes.push(marked(text.slice(done, start), [], patterns), light(text.slice(start, end)));
    done = end;
  }
  return [...nodes, marked(text.slice(done), [], patterns)];
}
