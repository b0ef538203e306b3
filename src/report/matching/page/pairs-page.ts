import { bar, html } from "../../page/dom.ts";
import type { Store } from "../../page/store.ts";
import type { PairsData } from "../data.ts";
import { header, paged, type State, sidebar } from "./frame.ts";
import { matchView } from "./match-view.ts";
import { WORDS } from "./strings.ts";

export function pairsPage({ title, articles, pairs, isCut }: PairsData, store: Store<State>): HTMLElement {
  const { language } = store.state;
  const words = WORDS[language];
  const stage = html("main", { class: "pair" });
  store.watch(["chosen"], ({ chosen }) => {
    const pair = pairs[chosen];
    stage.replaceChildren(matchView(pair, articles[pair.a], articles[pair.b], language));
  });

  const nameOf = (row: number) => articles[row].title || articles[row].text.trim().slice(0, 80);
  const button = (chosen: number) => {
    const { a, b, score, match } = pairs[chosen];
    return html(
      "button",
      { class: `topic ${match ? "both" : ""}`, value: chosen, onclick: () => store.set({ chosen }) },
      html("span", { class: "name" }, nameOf(a)),
      html("span", { class: "number" }, score.toFixed(2)),
      html("span", { class: "name other" }, nameOf(b)),
      bar(score),
    );
  };
  const list = html("div", { class: "scroll" }, paged([...pairs.keys()], button, language));
  const facts = [
    words.pairCount(pairs.length, pairs.filter(({ match }) => match).length),
    ...(isCut ? [words.firstOnly] : []),
  ];
  return html(
    "div",
    { class: "report pairs" },
    header(store, title ?? words.pairsTitle, facts),
    pairs.length > 1 && sidebar(store, words.pairs, list),
    stage,
  );
}
