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

/** Holds the page while some work runs, which the user may cancel, and tells them if it fails. */
export async function whileBusy(
  app: App,
  label: string,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const controller = new AbortController();
  const status = html("p", { role: "status" }, spinner(), label);
  const dialog = openDialog(
    app,
    label,
    status,
    button(() => dialog.close(), app.text.cancel),
  );
  const cancel = () => controller.abort();
  dialog.className = "busy unseen";
  dialog.addEventListener("close", cancel);
  setTimeout(() => dialog.classList.remove("unseen"), QUIET_MS);
  try {
    await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) complain(app, error);
  } finally {
    dialog.removeEventListener("close", cancel);
    dialog.close();
  }
}

export function complain(app: App, error: unknown): void {
  const { text } = app;
  const actions = html("div", { class: "actions" }, submit(text.close));
  const content = [html("h2", {}, text.problem), html("p", {}, explain(text, error)), actions];
  const dialog = openDialog(
    app,
    text.problem,
    form("question", () => dialog.close(), ...content),
  );
  dialog.role = "alertdialog";
}
