import { html } from "../../../../report/page/dom.ts";
import { field } from "../../controls.ts";

type Control = HTMLInputElement | HTMLSelectElement;

/** Rows of fields, to which a blank one is added whenever the last is in use. A row is in use if its first field is. */
export function growingRows(
  labels: readonly string[],
  controls: () => Control[],
  onChange: (rows: string[][]) => void,
) {
  const element = html("div", { class: "rows" });
  let rows: Control[][] = [];
  const values = () => rows.map((row) => row.map(({ value }) => value.trim())).filter(([first]) => first);

  function add(cells: readonly string[] = []): void {
    const row = controls();
    for (const [at, control] of row.entries()) control.value = cells[at] ?? control.value;
    rows.push(row);
    element.append(html("div", { class: "row" }, ...row.map((control, at) => field(labels[at], control))));
  }
  function fill(given: readonly (readonly string[])[]): void {
    rows = [];
    element.replaceChildren();
    for (const cells of [...given, []]) add(cells);
  }
  element.addEventListener("input", () => {
    if (rows[rows.length - 1][0].value) add();
    onChange(values());
  });
  return { element, values, fill };
}
