import { html } from "../../../../report/page/dom.ts";
import type { Preview } from "../../../api/responses.ts";
import type { Settings } from "../../client.ts";
import { field, select } from "../../controls.ts";
import type { AppStrings } from "../../strings.ts";

type Role = keyof AppStrings["roles"];

/** Each role with its column, or a blank. After the measures that are chosen there is room for one more. */
function rolesOf(
  { reading, trends, by, measure = [] }: Settings,
  { roles, numeric }: Preview,
): [Role, string][] {
  const measures = measure.length < numeric.length ? [...measure, ""] : measure;
  return [
    ["textField", String(reading.textField ?? roles.text ?? "")],
    ["titleField", reading.title === false ? "" : (roles.title ?? "")],
    ["dateField", trends === false ? "" : (roles.date ?? "")],
    ["by", String(by ?? "")],
    ...measures.map((column): [Role, string] => ["measure", column]),
  ];
}

/** A column is named only once the user picks it, since the files of a folder may differ in theirs. */
function choose(settings: Settings, role: Role, column: string, before: string): void {
  const { reading, measure = [] } = settings;
  if (role === "measure") {
    const chosen = new Set([...measure.filter((each) => each !== before), column].filter(Boolean));
    settings.measure = chosen.size > 0 ? [...chosen] : undefined;
  } else (role === "by" ? settings : reading)[role] = column || undefined;
  if (role === "titleField") reading.title = column !== "";
  if (role === "dateField") settings.trends = column !== "";
  if (reading.titleField === reading.textField) reading.titleField = undefined;
}

export const columnChoices = (columns: readonly string[], blank?: string): [string, string][] => [
  ...(blank ? [["", blank] as [string, string]] : []),
  ...columns.map((column): [string, string] => [column, column]),
];

/** A menu of the columns for each role. `onChange` is told whether the upload must be read again. */
export function roleMenus(
  text: AppStrings,
  preview: Preview,
  settings: Settings,
  onChange: (isReading: boolean) => void,
) {
  if (preview.columns.length === 0) return [];
  return rolesOf(settings, preview).map(([role, column]) => {
    const columns = role === "measure" ? preview.numeric : preview.columns;
    const menu = select(
      columnChoices(columns, role === "textField" ? undefined : text.none),
      column,
      (value) => {
        choose(settings, role, value, column);
        onChange(role.endsWith("Field"));
      },
    );
    menu.name = role;
    return field(text.roles[role], menu);
  });
}

/** The first rows, with the columns that have a role marked. */
export function sampleTable(text: AppStrings, preview: Preview, settings: Settings): HTMLElement {
  const roles = rolesOf(settings, preview);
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
