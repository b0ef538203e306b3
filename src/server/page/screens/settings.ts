import { html } from "../../../report/page/dom.ts";
import type { App } from "../app.ts";
import { go } from "../app.ts";
import { backend, type Settings } from "../client.ts";
import { field, select } from "../controls.ts";
import { whileBusy } from "../dialogs.ts";
import { kept } from "../kept.ts";
import { APP_STRINGS, type AppStrings } from "../strings.ts";

type Option = keyof AppStrings["options"];

/** The options that decide which columns there are. */
const READING: readonly Option[] = ["sheet", "encoding", "delimiter", "header", "lines"];

/** What the user has chosen for an upload. An option that is left out is the server's to choose. */
export const settingsFor = (upload: string) => kept<Settings>(upload, { reading: {} });

/** Goes back to the preview, with a job's files and the options that the page has fields for. */
export const changeSettings = (app: App, job: string, change: Partial<Settings> = {}) =>
  whileBusy(app, app.text.reading, async (signal) => {
    const { id, settings } = await backend.reopen(job, signal);
    const shown = { name: "", reading: "", trends: "", ...APP_STRINGS.en.roles, ...APP_STRINGS.en.options };
    settingsFor(id).save({
      ...Object.fromEntries(Object.entries(settings).filter(([name]) => name in shown)),
      ...change,
    });
    go(`uploads/${id}`);
  });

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
      settings.by = undefined;
    } else settings[name] = value;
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
  return html(
    "details",
    { class: "further" },
    html("summary", {}, text.moreOptions),
    html(
      "div",
      { class: "fields" },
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
      menu("method", clusters, Object.entries(methods)),
      encoder !== undefined && menu("encoder", text.builtIn, [["server", encoder]]),
    ),
    html("div", { class: "fields" }, list("stopWords"), list("dictionary")),
  );
}
