import { html, icon, saveFile } from "../../../report/page/dom.ts";
import type { Job } from "../../api/responses.ts";
import type { App } from "../app.ts";
import { backend } from "../client.ts";
import { whileBusy } from "../dialogs.ts";

export function downloadMenu(app: App, job: Job): HTMLElement {
  const { text, preferences, signal } = app;
  const stem = (job.name || "wenmai").replace(/\.[a-z]{2,8}(?:\.gz)?$/i, "");
  function save(file: string): void {
    menu.open = false;
    whileBusy(app, text.preparing, async (signal) => {
      saveFile(`${stem}-${file}`, await backend.download(job, file, preferences.state.language, signal));
    });
  }
  const items = Object.entries(text.downloads).map(([file, [name, about]]) =>
    html(
      "button",
      { onclick: () => save(file) },
      html("b", {}, name),
      html("span", { class: "facts" }, about),
    ),
  );
  const opener = html(
    "summary",
    { class: "button primary" },
    icon("download"),
    html("span", {}, text.download),
  );
  const menu = html("details", { class: "menu" }, opener, html("div", {}, ...items));
  const closeIf = (isOver: boolean) => isOver && menu.removeAttribute("open");
  addEventListener("pointerdown", ({ target }) => closeIf(!menu.contains(target as Node)), { signal });
  addEventListener("keydown", ({ key }) => closeIf(key === "Escape"), { signal });
  return menu;
}
