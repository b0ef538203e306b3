import { html } from "../../../../report/page/dom.ts";
import type { Preview } from "../../../api/responses.ts";
import type { Settings } from "../../client.ts";
import { field, fold, select } from "../../controls.ts";
import type { AppStrings } from "../../strings.ts";

type Option = keyof AppStrings["options"];

/** The options that decide which columns there are. */
const READING: readonly Option[] = ["inputFormat", "sheet", "encoding", "delimiter", "header", "lines"];

const FORMATS = { text: "TXT", csv: "CSV", tsv: "TSV", json: "JSON", jsonl: "JSON Lines", html: "HTML" };

/** `onChange` is told whether the upload must be read again. */
export function moreOptions(
  text: AppStrings,
  settings: Settings,
  encoder: string | undefined,
  onChange: (isReading: boolean) => void,
) {
  const valueIn = (name: Option) => (READING.includes(name) ? settings.reading : settings)[name];
  function set(name: Option, value: unknown): void {
    if (READING.includes(name)) {
      // The columns that were chosen may no longer exist.
      settings.reading = Object.fromEntries(
        READING.map((each) => [each, each === name ? value : valueIn(each)]),
      );
      Object.assign(settings, { by: undefined, measure: undefined, codeField: undefined, where: undefined });
    } else Object.assign(settings, { [name]: value });
    onChange(READING.includes(name) || name === "dateOrder");
  }
  function menu(name: Option, usual: string, others: [value: unknown, label: string][]): HTMLElement {
    const all = [[undefined, usual] as const, ...others];
    const chosen = String(
      Math.max(
        0,
        all.findIndex(([value]) => value === valueIn(name)),
      ),
    );
    const labels = all.map(([, label], at) => [String(at), label] as const);
    return field(
      text.options[name],
      select(labels, chosen, (at) => set(name, all[Number(at)][0])),
    );
  }
  function line(name: Option): HTMLElement {
    const input = html("input", { placeholder: text.automatic, value: String(valueIn(name) ?? "") });
    input.addEventListener("change", () => set(name, input.value || undefined));
    return field(text.options[name], input);
  }
  function list(name: Option): HTMLElement {
    const given = [valueIn(name) ?? []].flat().join("\n");
    const input = html("textarea", { rows: 3, placeholder: text.oneALine }, given);
    input.addEventListener("input", () =>
      set(
        name,
        input.value.split("\n").flatMap((each) => each.trim() || []),
      ),
    );
    return field(text.options[name], input);
  }
  const { clusters, ...methods } = text.methods;
  return fold(
    text.moreOptions,
    false,
    html(
      "div",
      { class: "fields" },
      menu("inputFormat", text.automatic, Object.entries(FORMATS)),
      line("sheet"),
      menu("encoding", text.automatic, [
        ["utf-8", "UTF-8"],
        ["gb18030", "GBK / GB18030"],
        ["big5", "Big5"],
        ["windows-1252", "Windows-1252"],
      ]),
      line("delimiter"),
      menu("header", text.automatic, [[false, text.noHeader]]),
      menu("lines", text.automatic, [[true, text.eachLine]]),
      menu("dateOrder", text.automatic, Object.entries(text.dateOrders)),
      menu("keepBoilerplate", text.boilerplate[0], [[true, text.boilerplate[1]]]),
      menu("method", clusters, Object.entries(methods)),
      encoder !== undefined && menu("encoder", text.builtIn, [["server", encoder]]),
    ),
    html("div", { class: "fields" }, list("stopWords"), list("dictionary")),
  );
}

/** Says what would go to the chat server, and lets the user keep it here. */
export function namingNote(
  text: AppStrings,
  llm: NonNullable<Preview["llm"]>,
  settings: Settings,
  save: (change: Partial<Settings>) => void,
) {
  const box = html("input", { type: "checkbox" });
  box.checked = settings.llm !== false;
  box.addEventListener("change", () => save({ llm: box.checked }));
  return html("label", { class: "note" }, box, " ", text.namedBy(llm.model, llm.url));
}
