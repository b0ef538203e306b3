import { type Child, html, icon } from "../../../../report/page/dom.ts";
import type { Review } from "../../../api/responses.ts";
import type { App } from "../../app.ts";
import { button, spinner } from "../../controls.ts";
import { frame, heading, troubleSpot } from "../../frame.ts";
import { card, shortcut } from "./card.ts";
import { qualityPanel } from "./quality.ts";
import { type Answer, type Item, Session } from "./session.ts";

/** A job's least certain texts, one at a time, to confirm or correct. */
export function reviewScreen(app: App, id: string): HTMLElement {
  const { text, signal } = app;
  const trouble = troubleSpot(text);
  const [question, quality] = [html("div", { class: "stack" }), qualityPanel(app, id)];
  const status = html("p", { class: "pending facts", role: "status" });
  const session = new Session(id, signal, { onRefit: () => show(), onTrouble: trouble.show });
  let shown: Item | undefined;

  function show(): void {
    const { review, item, isSaving } = session;
    const doing = review ? text.learning : text.reading;
    status.replaceChildren(
      review ? text.checked(review.checked) : "",
      ...(isSaving ? [spinner(), doing] : []),
    );
    if (!review) return;
    quality.follow(isSaving ? undefined : review);
    if (!item) question.replaceChildren(html("p", { class: "empty" }, isSaving ? "" : text.allChecked));
    else if (item !== shown) pose(item, review);
    shown = item;
  }
  function pose(item: Item, { topics }: Review): void {
    const onAnswer = (answer: Answer) => {
      session.answer(item, answer);
      show();
    };
    question.replaceChildren(...card(text, item, topics, session.answerTo(item), onAnswer));
    question.querySelector("article")?.focus({ preventScroll: true });
    for (const part of question.querySelectorAll("article, mark")) part.scrollIntoView({ block: "nearest" });
  }
  const stepper = (by: 1 | -1, ...content: Child[]) =>
    button(
      () => {
        session.step(by);
        show();
      },
      ...content,
    );
  const steps = [
    stepper(-1, shortcut("ArrowLeft", "←"), text.previous),
    stepper(1, text.skip, shortcut("ArrowRight", "→")),
  ];
  const sheet = html(
    "div",
    { class: "sheet" },
    question,
    trouble.element,
    html("div", { class: "footer" }, status, html("div", { class: "actions" }, ...steps)),
  );

  function press(event: KeyboardEvent): void {
    const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
    if (target instanceof HTMLInputElement) return void (key === "Escape" && target.blur());
    const isOwnKey = key === "Enter" && (target as Element).matches("a, button");
    if (isOwnKey || repeat || ctrlKey || metaKey || altKey) return;
    const control = [...sheet.querySelectorAll("kbd")]
      .find(({ dataset }) => dataset.key === key)
      ?.closest("button, label");
    if (!(control instanceof HTMLElement)) return;
    event.preventDefault();
    control.click();
  }
  document.addEventListener("keydown", press, { signal });
  session.sync();
  show();
  const back = html("a", { class: "button", href: `#/jobs/${id}` }, icon("back"), text.toReport);
  return frame(
    app,
    "topics",
    html("div", { class: "footer" }, heading(text.reviewHeadline, text.reviewPromise), back),
    html("div", { class: "review" }, sheet, quality.element),
  );
}
