import { html } from "../../../report/page/dom.ts";
import type { App } from "../app.ts";
import { encoderName, Failure, keepToken } from "../client.ts";
import { field, form, submit } from "../controls.ts";
import { frame, heading, problem } from "../frame.ts";

export function signInScreen(app: App, onSignedIn: () => void): HTMLElement {
  const { text } = app;
  const token = html("input", {
    type: "password",
    required: "",
    autofocus: "",
    autocomplete: "current-password",
  });
  const verdict = html("div");
  function signIn(): void {
    // A header holds only ASCII, and so does any true token.
    keepToken(token.value.trim().replace(/[^!-~]/g, "?"));
    encoderName().then(onSignedIn, (error) => {
      const isWrong = error instanceof Failure && error.status === 401;
      verdict.replaceChildren(problem(text, isWrong ? text.wrongToken : error));
    });
  }
  // Password managers want a name to file the token under.
  const name = html("input", { hidden: "", autocomplete: "username", value: "wenmai" });
  const content = [
    heading(text.signIn, text.tokenNeeded),
    name,
    field(text.token, token),
    verdict,
    submit(text.signIn),
  ];
  return frame(app, "topics", form("sheet small", signIn, ...content));
}
