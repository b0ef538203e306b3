import { html } from "../../report/page/dom.ts";
import type { App } from "./app.ts";
import { backend, hasStatus } from "./client.ts";
import { button, field, form, submit } from "./controls.ts";
import { confirmed, openDialog } from "./dialogs.ts";
import { problem } from "./frame.ts";

/** Asks for the token over the screen, which stays as it is. Says whether the server took one. */
export function signIn(app: App): Promise<boolean> {
  const { text } = app;
  const token = html("input", { type: "password", required: "", autocomplete: "current-password" });
  const verdict = html("div");
  // The whole address that the server printed will do.
  const typed = () => token.value.trim().replace(/^https?:.*[?&]token=/, "");
  const check = () =>
    backend.signIn(typed()).then(
      () => dialog.close("yes"),
      (error) => verdict.replaceChildren(problem(text, hasStatus(error, 401) ? text.wrongToken : error)),
    );
  const content = [
    html("h2", {}, text.signIn),
    html("p", {}, text.tokenNeeded),
    // Password managers want a name to file the token under.
    html("input", { hidden: "", autocomplete: "username", value: "wenmai" }),
    field(text.token, token),
    verdict,
    html(
      "div",
      { class: "actions" },
      button(() => dialog.close(), text.cancel),
      submit(text.signIn),
    ),
  ];
  const dialog = openDialog(app, text.signIn, form("question", check, ...content));
  return confirmed(dialog);
}
