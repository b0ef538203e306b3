import { html } from "../../../../report/page/dom.ts";
import type { Code } from "../../../api/responses.ts";
import type { App } from "../../app.ts";
import { backend, type Settings } from "../../client.ts";
import { button, chooseFiles, field, fold, select } from "../../controls.ts";
import { whileBusy } from "../../dialogs.ts";
import { columnChoices } from "./columns.ts";
import { growingRows } from "./rows.ts";

const cellsOf = ({ name, words = [], description = "" }: Code) => [name, words.join(", "), description];

const codeOf = ([name, words = "", description]: readonly string[]): Code => ({
  name,
  words: words.split(/[,，、;；]/).flatMap((word) => word.trim() || []),
  description: description || undefined,
});

/** The user's own codes: typed, pasted from a spreadsheet, read from a file, or in a column. */
export function codeFields(
  app: App,
  settings: Settings,
  columns: readonly string[],
  save: (change: Partial<Settings>) => void,
) {
  const { text } = app;
  const keep = (cells: string[][]) => save({ codebook: cells.length > 0 ? cells.map(codeOf) : undefined });
  const labels = Object.values(text.codeParts);
  const rows = growingRows(labels, () => labels.map((placeholder) => html("input", { placeholder })), keep);
  function replace(cells: string[][]): void {
    rows.fill(cells);
    keep(rows.values());
  }
  rows.fill(settings.codebook?.map(cellsOf) ?? []);
  // Several lines in the field of a name are several codes.
  rows.element.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text").trim() ?? "";
    if (!/[\t\n]/.test(pasted) || !(event.target as Element).matches(".field:first-child > input")) return;
    event.preventDefault();
    replace([...rows.values(), ...pasted.split(/\r?\n/).map((line) => line.split("\t"))]);
  });
  async function read(): Promise<void> {
    const files = await chooseFiles();
    await whileBusy(app, text.reading, async (signal) => {
      const { id } = await backend.upload(files, signal);
      const codebook = await backend.codebook(id, signal).finally(() => backend.deleteUpload(id));
      const others = rows.values().filter(([name]) => codebook.every((code) => code.name !== name));
      replace([...others, ...codebook.map(cellsOf)]);
    });
  }

  const coded = select(columnChoices(columns, text.none), String(settings.codeField ?? ""), (column) =>
    save({ codeField: column || undefined }),
  );
  const [formNew, leaveOut] = text.leftovers;
  const leftovers = select(
    Object.entries({ formNew, leaveOut }),
    settings.newTopics === false ? "leaveOut" : "formNew",
    (choice) => save({ newTopics: choice === "formNew" }),
  );
  return fold(
    text.options.codebook,
    Boolean(settings.codebook || settings.codeField),
    html(
      "div",
      { class: "actions" },
      html("p", { class: "facts" }, text.codesHint),
      button(read, text.readCodes),
    ),
    rows.element,
    html(
      "div",
      { class: "fields" },
      columns.length > 0 && field(text.options.codeField, coded),
      field(text.options.newTopics, leftovers),
    ),
  );
}
