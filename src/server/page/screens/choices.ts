import { html } from "../../../report/page/dom.ts";
import type { Preview } from "../../api/responses.ts";
import { field, select } from "../controls.ts";
import type { AppStrings } from "../strings.ts";

/** What the user has set on the preview, as the fields hold it. Blank leaves a choice to the server. */
export type Choices = Partial<
  Record<keyof AppStrings["options"] | keyof AppStrings["roles"] | "topics", string>
>;

/** Those that change what the preview shows. */
const READING: readonly (keyof Choices)[] = ["sheet", "encoding", "delimiter", "header", "lines"];

export function readingOf({ sheet, encoding, delimiter, header, lines }: Choices) {
  return {
    sheet: sheet || undefined,
    encoding: encoding || undefined,
    delimiter: delimiter || undefined,
    header: header !== "none",
    lines: Boolean(lines),
  };
}

/** The column that has each role, or a blank. */
export function rolesOf(
  choices: Choices,
  { roles, columns }: Preview,
): Record<keyof AppStrings["roles"], string> {
  const chosen = (role: keyof AppStrings["roles"], found = "") => {
    const choice = choices[role];
    return choice === "" || (choice !== undefined && columns.includes(choice)) ? choice : found;
  };
  const [text, title] = [chosen("text", roles.text), chosen("title", roles.title)];
  return { text, title: title === text ? "" : title, date: chosen("date", roles.date), by: chosen("by") };
}

export function jobRequestOf(choices: Choices, preview: Preview) {
  const { text, title, date, by } = rolesOf(choices, preview);
  // A column is named only if the server would not find it, since the files of a folder may differ in theirs.
  const named = (column: string, found?: string) => (column === found ? undefined : column || undefined);
  const list = (lines = "") => lines.split("\n").flatMap((line) => line.trim() || []);
  const isTable = preview.columns.length > 0;
  return {
    reading: {
      ...readingOf(choices),
      textField: named(text, preview.isGuess ? undefined : preview.roles.text),
      titleField: named(title, preview.roles.title),
      dateField: named(date, preview.roles.date),
      title: !isTable || title !== "",
    },
    trends: !isTable || date !== "",
    dateOrder: (date && choices.dateOrder) || undefined,
    by: by || undefined,
    topics: Number(choices.topics) || undefined,
    method: choices.method || undefined,
    encoder: choices.encoder || undefined,
    stopWords: list(choices.stopWords),
    dictionary: list(choices.dictionary),
  };
}

export function moreOptions(
  text: AppStrings,
  choices: Choices,
  encoder: string | undefined,
  reread: () => void,
) {
  type Name = keyof AppStrings["options"];
  function set(name: Name, value: string): void {
    choices[name] = value;
    if (READING.includes(name)) reread();
  }
  const menu = (name: Name, usual: string, others: Record<string, string>) =>
    field(
      text.options[name],
      select([["", usual], ...Object.entries(others)], choices[name] ?? "", (value) => set(name, value)),
    );
  function typed(name: Name, input: HTMLInputElement | HTMLTextAreaElement): HTMLElement {
    input.value = choices[name] ?? "";
    input.addEventListener("change", () => set(name, input.value));
    return field(text.options[name], input);
  }
  const { clusters, ...methods } = text.methods;
  const line = () => html("input", { placeholder: text.automatic });
  const lines = () => html("textarea", { rows: 3, placeholder: text.oneALine });
  return html(
    "details",
    { class: "further" },
    html("summary", {}, text.moreOptions),
    html(
      "div",
      { class: "fields" },
      typed("sheet", line()),
      menu("encoding", text.automatic, {
        "utf-8": "UTF-8",
        gb18030: "GBK / GB18030",
        big5: "Big5",
        "windows-1252": "Windows-1252",
      }),
      typed("delimiter", line()),
      menu("header", text.automatic, { none: text.noHeader }),
      menu("lines", text.automatic, { lines: text.eachLine }),
      menu("dateOrder", text.automatic, text.dateOrders),
      menu("method", clusters, methods),
      encoder !== undefined && menu("encoder", text.builtIn, { server: encoder }),
    ),
    html("div", { class: "fields" }, typed("stopWords", lines()), typed("dictionary", lines())),
  );
}
