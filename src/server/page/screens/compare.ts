import type { PairMatch } from "../../../matching/result.ts";
import { matchView } from "../../../report/matching/page/match-view.ts";
import { html } from "../../../report/page/dom.ts";
import type { App } from "../app.ts";
import { call } from "../client.ts";
import { button, field, form, select, submit } from "../controls.ts";
import { whileBusy } from "../dialogs.ts";
import { ARTICLES } from "../examples/articles.ts";
import { frame, heading } from "../frame.ts";
import { reword } from "../messages.ts";

interface Answer {
  readonly pairs: readonly PairMatch[];
  readonly notes: readonly string[];
}

/** Kept while the user is on other screens. The answer is dropped as soon as the question changes. */
const draft: { texts: string[]; level: string; answer?: Answer } = { texts: ["", ""], level: "event" };

/** Two articles, and whether they report the same event. */
export function compareScreen(app: App): HTMLElement {
  const { text, preferences } = app;
  const inputs = draft.texts.map((given) =>
    html("textarea", { placeholder: text.paste, dir: "auto", required: "" }, given),
  );
  const result = html("div", { class: "stack" });

  function show(answer: Answer | undefined): void {
    draft.answer = answer;
    draft.texts = inputs.map(({ value }) => value);
    result.replaceChildren();
    if (!answer) return;
    const [a, b] = draft.texts.map((given) => ({ text: given }));
    result.append(
      ...answer.notes.map((note) => html("p", { class: "note" }, reword(text, note))),
      html("div", { class: "verdict-sheet" }, matchView(answer.pairs[0], a, b, preferences.state.language)),
    );
  }
  async function compare(): Promise<void> {
    const [a, b] = inputs.map(({ value }) => value);
    await whileBusy(app, text.comparing, async (signal) =>
      show(await call<Answer>("match", { body: { pairs: [{ a, b }], level: draft.level }, signal })),
    );
    result.scrollIntoView({ block: "nearest" });
  }
  function fillExample(): void {
    for (const [at, input] of inputs.entries()) input.value = ARTICLES[preferences.state.language][at];
    compare();
  }

  const level = select(Object.entries(text.levels), draft.level, (value) =>
    Object.assign(draft, { level: value }),
  );
  const question = form(
    "sheet",
    compare,
    html("div", { class: "pair" }, ...inputs.map((input, at) => field(text.articles[at], input))),
    html(
      "div",
      { class: "footer" },
      field(text.level, level),
      html("div", { class: "actions" }, button(fillExample, text.example), submit(text.compare)),
    ),
  );
  question.addEventListener("input", () => show(undefined));
  show(draft.answer);
  return frame(app, "compare", heading(text.compareHeadline, text.comparePromise), question, result);
}
