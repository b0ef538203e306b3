import { html } from "../../../report/page/dom.ts";
import type { Preview } from "../../api/responses.ts";
import { type App, goOn } from "../app.ts";
import { backend } from "../client.ts";
import { button, field, form, select, spinner, submit } from "../controls.ts";
import { whileBusy } from "../dialogs.ts";
import { frame, heading, problem } from "../frame.ts";
import { word } from "../messages.ts";
import { codeFields } from "./settings/codes.ts";
import { roleMenus, sampleTable } from "./settings/columns.ts";
import { conditionFields } from "./settings/conditions.ts";
import { moreOptions, namingNote } from "./settings/more-options.ts";
import { settingsFor } from "./settings/settings.ts";

/** An upload's first rows, on which the user confirms the columns and starts the job. */
export function previewScreen(app: App, id: string): HTMLElement {
  const { text } = app;
  const { value: settings, save } = settingsFor(id);
  const [facts, menus, content] = [
    html("span"),
    html("div", { class: "fields" }),
    html("div", { class: "stack" }),
  ];
  const [byColumns, start] = [html("div", { class: "folds" }), submit(text.start)];
  const folds = html("div", { class: "folds" }, byColumns);
  let reading = new AbortController();
  let shown: Preview | undefined;

  async function read(): Promise<void> {
    reading.abort();
    reading = new AbortController();
    const { signal } = reading;
    start.disabled = true;
    content.ariaBusy = "true";
    try {
      const { dateOrder, trends } = settings;
      const preview = await backend.preview(id, { ...settings.reading, dateOrder, trends }, signal);
      if (preview.isGuess) settings.reading.textField = preview.roles.text;
      if (String(preview.columns) !== String(shown?.columns) || !shown)
        byColumns.replaceChildren(
          codeFields(app, settings, preview.columns, save),
          preview.columns.length > 0 ? conditionFields(text, settings, preview, save) : "",
        );
      show(preview);
      start.disabled = false;
    } catch (error) {
      // The menus stay, so that a choice that failed can be taken back.
      if (!signal.aborted) content.replaceChildren(problem(text, error), button(read, text.tryAgain));
    }
    if (!signal.aborted) content.ariaBusy = "false";
  }
  function onChange(isReading = false): void {
    save();
    if (isReading) read();
    else if (shown && !start.disabled) show(shown);
  }
  function show(preview: Preview): void {
    shown = preview;
    const focused = menus.querySelector<HTMLSelectElement>(":focus")?.name;
    const task = preview.columns.length > 0 ? text.checkColumns : text.checkDocuments;
    facts.textContent = `${text.documentCount(preview.documents)} · ${task}`;
    menus.replaceChildren(...roleMenus(text, preview, settings, onChange));
    menus.querySelector<HTMLElement>(`[name=${focused}]`)?.focus();
    // The menus show which columns are used, unless the tables differ in them.
    const others = preview.noteDetails.filter(({ code }) => code !== "tables.columns");
    const told = preview.noteDetails.length - others.length > 1 ? preview.noteDetails : others;
    const notes: HTMLElement[] = told.map((note) => html("p", { class: "note" }, word(text, note)));
    if (preview.suggestsPassages && settings.unit !== "passage") {
      const accept = html(
        "button",
        { class: "inline", type: "button", onclick: () => setUnit("passage") },
        text.usePassages,
      );
      notes.push(html("p", { class: "note" }, text.severalTopics, " ", accept));
    }
    if (preview.llm) notes.push(namingNote(text, preview.llm, settings, save));
    const table = sampleTable(text, preview, settings);
    content.replaceChildren(...notes, table);
    // In a wide sheet the text may lie out of sight.
    const head = table.querySelector<HTMLElement>("th[data-role=textField]");
    if (head && head.offsetLeft + head.offsetWidth > table.clientWidth) table.scrollLeft = head.offsetLeft;
  }
  function setUnit(value: string): void {
    [unit.value, settings.unit] = [value, value];
    onChange();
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
    .then((encoder) => folds.append(moreOptions(text, settings, encoder, onChange)));
  const value = String(settings.topics ?? "");
  const topics = html("input", { type: "number", min: 1, max: 1000, placeholder: text.automatic, value });
  topics.addEventListener("input", () => save({ topics: topics.valueAsNumber || undefined }));
  const unit = select(Object.entries(text.units), String(settings.unit ?? "document"), setUnit);
  const footer = html(
    "div",
    { class: "footer" },
    field(text.options.topics, topics),
    field(text.options.unit, unit),
    html("div", { class: "actions" }, button(discard, text.cancel), start),
  );
  return frame(
    app,
    "topics",
    heading(settings.name ?? text.untitled, facts),
    form("sheet", begin, menus, content, folds, footer),
  );
}
