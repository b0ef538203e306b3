import { bar, html } from "../../../report/page/dom.ts";
import type { KeywordsResponse } from "../../api/responses.ts";
import type { App } from "../app.ts";
import { backend } from "../client.ts";
import { field } from "../controls.ts";
import { frame, heading, problem } from "../frame.ts";
import { kept } from "../kept.ts";
import { pause } from "../polling.ts";
import type { AppStrings } from "../strings.ts";
import { exampleButton } from "./example-button.ts";

type Keyword = KeywordsResponse["documents"][number]["keywords"][number];
type Span = Keyword["spans"][number];

const TYPING_PAUSE_MS = 250;

const { value: draft, save } = kept("text", { text: "", top: 8, sentences: 3 });

/** A text beside its keywords and key sentences, which follow the typing. */
export function textScreen(app: App): HTMLElement {
  const { text } = app;
  const input = html("textarea", { placeholder: text.paste, dir: "auto" }, draft.text);
  const result = html("div", { class: "sheet findings" });
  let latest = new AbortController();

  async function analyze(wait = 0): Promise<void> {
    latest.abort();
    latest = new AbortController();
    const { signal } = latest;
    save({ text: input.value });
    const { text: given, top, sentences } = draft;
    if (!given.trim()) return result.replaceChildren(html("p", { class: "empty" }, text.resultsHere));
    try {
      await pause(wait, signal);
      result.ariaBusy = "true";
      const [found, summary] = await Promise.all([
        backend.keywords({ documents: [given], top }, signal),
        backend.summaries({ documents: [given], sentences }, signal),
      ]);
      result.replaceChildren(
        ...findings(text, given, found.documents[0].keywords, summary.documents[0].sentences),
      );
    } catch (error) {
      if (!signal.aborted) result.replaceChildren(problem(text, error));
    } finally {
      result.ariaBusy = "false";
    }
  }
  function amount(name: "top" | "sentences", label: string): HTMLElement {
    const number = html("input", { type: "number", min: 1, max: 50, required: "", value: draft[name] });
    number.addEventListener("input", () => {
      if (!number.checkValidity()) return;
      draft[name] = number.valueAsNumber;
      analyze();
    });
    return field(label, number);
  }

  input.addEventListener("input", () => analyze(TYPING_PAUSE_MS));
  analyze();
  const amounts = html(
    "div",
    { class: "amounts" },
    amount("top", text.keywords),
    amount("sentences", text.keySentences),
  );
  const footer = html("div", { class: "footer" }, amounts, exampleButton(app, [input], analyze));
  const editor = html("div", { class: "sheet editor" }, field(text.yourText, input), footer);
  return frame(
    app,
    "text",
    heading(text.textHeadline, text.textPromise),
    html("div", { class: "pair" }, editor, result),
  );
}

function findings(
  text: AppStrings,
  given: string,
  keywords: readonly Keyword[],
  sentences: readonly Span[],
): HTMLElement[] {
  const marks = keywords.map((): HTMLElement[] => []);
  const prose = html("p", { class: "prose", dir: "auto" }, ...markUp(given, keywords, sentences, marks));
  const items = keywords.map((keyword, rank) => {
    const light = (isOn: boolean) => () => {
      for (const mark of marks[rank]) mark.classList.toggle("lit", isOn);
    };
    const events = { onpointerenter: light(true), onpointerleave: light(false) };
    return html("li", events, keyword.text, bar(keyword.score / keywords[0].score));
  });
  const key = html(
    "span",
    { class: "legend" },
    html("mark", { class: "word" }, text.keywords),
    html("span", { class: "sentence" }, text.keySentences),
  );
  return [
    html(
      "section",
      {},
      html("h2", { class: "eyebrow" }, text.keywords),
      html("ol", { class: "keywords" }, ...items),
    ),
    html("section", {}, html("h2", { class: "eyebrow" }, text.markedText, key), prose),
  ];
}

/** The text with its key sentences wrapped and its keywords marked. Where two keywords overlap, the better wins. */
function markUp(
  given: string,
  keywords: readonly Keyword[],
  sentences: readonly Span[],
  marks: HTMLElement[][],
) {
  const ranks = new Int8Array(given.length).fill(-1);
  for (const [rank, { spans }] of keywords.entries()) {
    for (const { start, end } of spans)
      if (ranks.subarray(start, end).every((taken) => taken < 0)) ranks.fill(rank, start, end);
  }
  function stretch(start: number, end: number): DocumentFragment {
    const fragment = document.createDocumentFragment();
    for (let [from, to] = [start, start + 1]; from < end; to++) {
      if (to < end && ranks[to] === ranks[from]) continue;
      const piece = given.slice(from, to);
      const mark = ranks[from] >= 0 && html("mark", { class: "word" }, piece);
      if (mark) marks[ranks[from]].push(mark);
      fragment.append(mark || piece);
      from = to;
    }
    return fragment;
  }
  const parts = sentences.flatMap(({ start, end }, at) => [
    stretch(sentences[at - 1]?.end ?? 0, start),
    html("span", { class: "sentence" }, stretch(start, end)),
  ]);
  return [...parts, stretch(sentences.at(-1)?.end ?? 0, given.length)];
}
