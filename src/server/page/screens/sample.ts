import { html } from "../../../report/page/dom.ts";
import type { Preview } from "../../api/responses.ts";
import type { Settings } from "../client.ts";
import { field, select } from "../controls.ts";
import type { AppStrings } from "../strings.ts";

type Role = keyof AppStrings["roles"];

/** The column that has each role, or a blank. */
function rolesOf({ reading, trends, by }: Settings, { roles }: Preview): Record<Role, string> {
  return {
    textField: String(reading.textField ?? roles.text ?? ""),
    titleField: reading.title === false ? "" : (roles.title ?? ""),
    dateField: trends === false ? "" : (roles.date ?? ""),
    by: String(by ?? ""),
  };
}

/** A column is named only once the user picks it, since the files of a folder may differ in theirs. */
function choose(settings: Settings, role: Role, column: string): void {
  const { reading } = settings;
  (role === "by" ? settings : reading)[role] = column || undefined;
  if (role === "titleField") reading.title = column !== "";
  if (role === "dateField") settings.trends = column !== "";
  if (reading.titleField === reading.textField) reading.titleField = undefined;
}

/** A menu of the columns for each role. */
export function roleMenus(text: AppStrings, preview: Preview, settings: Settings, onChange: () => void) {
  const columns = preview.columns.map((column) => [column, column] as const);
  const menus = Object.entries(rolesOf(settings, preview)).map(([role, column]) => {
    const menu = select(role === "textField" ? columns : [["", text.none], ...columns], column, (value) => {
      choose(settings, role as Role, value);
      onChange();
    });
    menu.name = role;
    return field(text.roles[role as Role], menu);
  });
  return columns.length > 0 ? menus : [];
}

/** The first rows, with the columns that have a role marked. */
export function sampleTable(text: AppStrings, preview: Preview, settings: Settings): HTMLElement {
  const roles = Object.entries(rolesOf(settings, preview)) as [Role, string][];
  const columns: { name: string; role?: Role }[] =
    preview.columns.length > 0
      ? preview.columns.map((name) => ({ name, role: roles.find(([, column]) => column === name)?.[0] }))
      : [{ name: text.source }, { name: "", role: "titleField" }, { name: "", role: "textField" }];
  const heads = columns.map(({ name, role }) =>
    html(
      "th",
      { "data-role": role },
      name !== "" && html("span", {}, name),
      role && html("span", { class: "chip" }, text.roles[role]),
    ),
  );
  const cellOf = (cell: string, at: number) =>
    html("td", { "data-role": columns[at].role }, html("span", { class: "excerpt" }, cell));
  const rows = preview.rows.map((cells) => html("tr", {}, ...cells.map(cellOf)));
  const table = html("table", {}, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...rows));
  return html("div", { class: "sample", tabindex: 0 }, table);
}
