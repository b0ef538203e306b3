import { matchView } from "../../../report/matching/page/match-view.ts";
import { html } from "../../../report/page/dom.ts";
import type { App } from "../app.ts";
import { backend, type Comparison } from "../client.ts";
import { field, form, select, submit } from "../controls.ts";
import { whileBusy } from "../dialogs.ts";
import { frame, heading } from "../frame.ts";
import { kept } from "../kept.ts";
import { word } from "../messages.ts";
import { exampleButton } from "./example-button.ts";

const { value: draft, save } = kept("compare", { texts: ["", ""], level: "event" });

/** It is shown only under the question that it answers. */
let last: { question: string; answer: Comparison } | undefined;

/** Two articles, and whether they report the same event. */
export function compareScreen(app: App): HTMLElement {
  const { text, preferences } = app;
  const inputs = draft.texts.map((given) =>
    html("textarea", { placeholder: text.paste, dir: "auto", required: "" }, given),
  );
  const result = html("div", { class: "stack" });

  function show(): void {
    save({ texts: inputs.map(({ value }) => value), level: level.value });
    result.replaceChildren();
    if (last?.question !== JSON.stringify(draft)) return;
    const { pairs, noteDetails } = last.answer;
    const [a, b] = draft.texts.map((given) => ({ text: given }));
    result.append(
      ...noteDetails.map((note) => html("p", { class: "note" }, word(text, note))),
      html("div", { class: "verdict-sheet" }, matchView(pairs[0], a, b, preferences.state.language)),
    );
  }
  async function compare(): Promise<void> {
    show();
    const [question, [a, b]] = [JSON.stringify(draft), draft.texts];
    if (!a || !b) return;
    await whileBusy(app, text.comparing, async (signal) => {
      last = { question, answer: await backend.match({ pairs: [{ a, b }], level: draft.level }, signal) };
      show();
    });
    result.scrollIntoView({ block: "nearest" });
  }

  const level = select(Object.entries(text.levels), draft.level, show);
  const question = form(
    "sheet",
    compare,
    html("div", { class: "pair" }, ...inputs.map((input, at) => field(text.articles[at], input))),
    html(
      "div",
      { class: "footer" },
      field(text.level, level),
      html("div", { class: "actions" }, exampleButton(app, inputs, compare), submit(text.compare)),
    ),
  );
  question.addEventListener("input", show);
  show();
  return frame(app, "compare", heading(text.compareHeadline, text.comparePromise), question, result);
}
