import { html } from "../../../../report/page/dom.ts";
import type { Preview } from "../../../api/responses.ts";
import type { Settings } from "../../client.ts";
import { fold, select } from "../../controls.ts";
import type { AppStrings } from "../../strings.ts";
import { columnChoices } from "./columns.ts";
import { growingRows } from "./rows.ts";

/** The conditions that a row must meet to be analysed. */
export function conditionFields(
  text: AppStrings,
  { where = [] }: Settings,
  { columns, values }: Preview,
  save: (change: Partial<Settings>) => void,
) {
  const listOf = (column: string) => `values-${columns.indexOf(column)}`;
  const lists = Object.entries(values).map(([column, all]) =>
    html("datalist", { id: listOf(column) }, ...all.map((value) => html("option", { value }))),
  );
  function controls() {
    const column = select(columnChoices(columns, text.none), "");
    const value = html("input");
    value.addEventListener("focus", () => value.setAttribute("list", listOf(column.value)));
    return [column, select(Object.entries(text.signs), "="), value];
  }
  const rows = growingRows(Object.values(text.conditionParts), controls, (given) =>
    save({ where: given.length > 0 ? given.map((parts) => parts.join("")) : undefined }),
  );
  const longestFirst = columns.toSorted((a, b) => b.length - a.length);
  rows.fill(
    where.map((condition) => {
      const column = longestFirst.find((name) => condition.startsWith(name)) ?? "";
      const [, sign, value] = /^(!?.?)(.*)$/s.exec(condition.slice(column.length)) ?? [];
      return [column, sign, value];
    }),
  );
  return fold(text.options.where, where.length > 0, rows.element, ...lists);
}
