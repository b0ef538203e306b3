import { html, icon, saveFile } from "../../../report/page/dom.ts";
import { backend } from "../client.ts";
import { chooseFiles } from "../controls.ts";
import { tell } from "../dialogs.ts";
import { word } from "../messages.ts";
import type { Editor } from "./edits.ts";

export function downloadMenu(editor: Editor): HTMLElement {
  const { app, job } = editor;
  const { text, preferences, signal } = app;
  const stem = (job.name || "wenmai").replace(/\.[a-z]{2,8}(?:\.gz)?$/i, "");
  function save(file: string): void {
    menu.open = false;
    editor.fetch(text.preparing, async (signal) => {
      const { content, notes } = await backend.download(job, file, preferences.state.language, signal);
      saveFile(`${stem}-${file}`, content);
      const news = notes.filter(({ message }) => !job.notes.includes(message));
      if (news.length > 0) tell(app, text.saved, ...news.map((note) => word(text, note)));
    });
  }
  async function giveBack(): Promise<void> {
    menu.open = false;
    const files = await chooseFiles();
    let upload: string | undefined;
    await editor.fetch(text.uploading, async (signal) => {
      upload = (await backend.upload(files, signal)).id;
    });
    if (upload) await editor.change({ upload });
  }
  const item = ([name, about]: string[], onclick: () => void) =>
    html("button", { onclick }, html("b", {}, name), html("span", { class: "facts" }, about));
  const items = [
    ...Object.entries(text.downloads).map(([file, names]) => item(names, () => save(file))),
    html("hr"),
    item(text.giveBack, giveBack),
  ];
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
