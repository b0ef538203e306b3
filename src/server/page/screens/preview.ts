import { html } from "../../../report/page/dom.ts";
import type { Preview } from "../../api/responses.ts";
import { type App, goOn } from "../app.ts";
import { backend } from "../client.ts";
import { button, field, form, spinner, submit } from "../controls.ts";
import { whileBusy } from "../dialogs.ts";
import { frame, heading, problem } from "../frame.ts";
import { word } from "../messages.ts";
import { roleMenus, sampleTable } from "./sample.ts";
import { moreOptions, settingsFor } from "./settings.ts";

/** An upload's first rows, on which the user confirms the columns and starts the job. */
export function previewScreen(app: App, id: string): HTMLElement {
  const { text } = app;
  const { value: settings, save } = settingsFor(id);
  const [facts, menus, content] = [
    html("span"),
    html("div", { class: "fields" }),
    html("div", { class: "stack" }),
  ];
  const [further, start] = [html("div"), submit(text.start)];
  let reading = new AbortController();

  async function read(): Promise<void> {
    save();
    reading.abort();
    reading = new AbortController();
    const { signal } = reading;
    start.disabled = true;
    content.ariaBusy = "true";
    try {
      show(await backend.preview(id, settings.reading, signal));
    } catch (error) {
      // The menus stay, so that a choice that failed can be taken back.
      if (!signal.aborted) content.replaceChildren(problem(text, error), button(read, text.tryAgain));
    }
    if (!signal.aborted) content.ariaBusy = "false";
  }
  function show(preview: Preview): void {
    if (preview.isGuess) settings.reading.textField = preview.roles.text;
    const focused = menus.querySelector<HTMLSelectElement>(":focus")?.name;
    facts.textContent = `${text.documentCount(preview.documents)} · ${preview.columns.length > 0 ? text.checkColumns : text.checkDocuments}`;
    menus.replaceChildren(...roleMenus(text, preview, settings, read));
    menus.querySelector<HTMLElement>(`[name=${focused}]`)?.focus();
    const notes = preview.noteDetails.map((note) => html("p", { class: "note" }, word(text, note)));
    content.replaceChildren(...notes, sampleTable(text, preview, settings));
    start.disabled = false;
    // In a wide sheet the text may lie out of sight.
    const head = content.querySelector<HTMLElement>("th[data-role=textField]");
    const table = content.lastElementChild;
    if (head && table && head.offsetLeft + head.offsetWidth > table.clientWidth)
      table.scrollLeft = head.offsetLeft;
  }
  const begin = () =>
    whileBusy(app, text.reading, async (signal) =>
      goOn(`jobs/${(await backend.startJob({ upload: id, ...settings }, signal)).id}`),
    );
  function discard(): void {
    // If this fails, the upload expires.
    backend.deleteUpload(id).catch(() => {});
    goOn("");
  }

  content.append(html("p", { class: "pending", role: "status" }, spinner(), text.reading));
  read();
  backend
    .encoderName()
    .catch(() => undefined)
    .then((encoder) =>
      further.append(moreOptions(text, settings, encoder, (isReading) => (isReading ? read() : save()))),
    );
  const value = String(settings.topics ?? "");
  const topics = html("input", { type: "number", min: 1, max: 1000, placeholder: text.automatic, value });
  topics.addEventListener("input", () => save({ topics: topics.valueAsNumber || undefined }));
  const actions = html("div", { class: "actions" }, button(discard, text.cancel), start);
  const footer = html("div", { class: "footer" }, field(text.options.topics, topics), actions);
  return frame(
    app,
    "topics",
    heading(settings.name ?? text.untitled, facts),
    form("sheet", begin, menus, content, further, footer),
  );
}
