import { type Child, html } from "../../report/page/dom.ts";
import type { App } from "./app.ts";
import { button, form, spinner, submit } from "./controls.ts";
import { explain } from "./messages.ts";

/** Work that ends sooner than this shows no dialog, though the page already takes no input. */
const QUIET_MS = 200;

export function openDialog({ signal }: App, label: string, ...content: Child[]): HTMLDialogElement {
  const dialog = html("dialog", { "aria-label": label }, ...content);
  dialog.addEventListener("close", () => dialog.remove());
  // The report's own keys must not act behind it.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  signal.addEventListener("abort", () => dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Whether the user confirmed. Any fields among the content are valid by then. */
export function ask(app: App, question: string, verb: string, ...content: Child[]): Promise<boolean> {
  const actions = html(
    "div",
    { class: "actions" },
    button(() => dialog.close(), app.text.cancel),
    submit(verb),
  );
  const dialog = openDialog(
    app,
    question,
    form("question", () => dialog.close("yes"), html("h2", {}, question), ...content, actions),
  );
  return confirmed(dialog);
}

export const confirmed = (dialog: HTMLDialogElement) =>
  new Promise<boolean>((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );

export interface Busy {
  /** Says why the work is held up, or with no error, that it no longer is. */
  showTrouble(error?: unknown): void;
}

/** Holds the page while some work runs, and tells the user if it fails. Cancel only asks the work to stop. */
export async function whileBusy(
  app: App,
  label: string,
  work: (signal: AbortSignal, busy: Busy) => Promise<void>,
): Promise<void> {
  const { text } = app;
  const controller = new AbortController();
  const status = html("span", {}, label);
  function cancel(): void {
    controller.abort();
    status.textContent = text.cancelling;
  }
  const showTrouble = (error?: unknown) => {
    if (!controller.signal.aborted) status.textContent = error ? explain(text, error) : label;
  };
  const dialog = openDialog(
    app,
    label,
    html("p", { role: "status" }, spinner(), status),
    button(cancel, text.cancel),
  );
  dialog.className = "busy unseen";
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    cancel();
  });
  setTimeout(() => dialog.classList.remove("unseen"), QUIET_MS);
  try {
    await work(controller.signal, { showTrouble });
  } catch (error) {
    if (!controller.signal.aborted && !app.signal.aborted) complain(app, error);
  } finally {
    dialog.close();
  }
}

export function tell(app: App, title: string, ...paragraphs: string[]): void {
  const actions = html("div", { class: "actions" }, submit(app.text.close));
  const content = [html("h2", {}, title), ...paragraphs.map((each) => html("p", {}, each)), actions];
  const dialog = openDialog(
    app,
    title,
    form("question", () => dialog.close(), ...content),
  );
  dialog.role = "alertdialog";
}

export const complain = (app: App, error: unknown) => tell(app, app.text.problem, explain(app.text, error));
