import { html } from "../../../report/page/dom.ts";
import type { Job, Preview } from "../../api/responses.ts";
import { type App, goOn } from "../app.ts";
import { call, encoderName, request } from "../client.ts";
import { button, field, form, select, spinner, submit } from "../controls.ts";
import { whileBusy } from "../dialogs.ts";
import { frame, heading, problem } from "../frame.ts";
import { reword } from "../messages.ts";
import type { AppStrings } from "../strings.ts";
import { type Choices, jobRequestOf, moreOptions, readingOf, rolesOf } from "./choices.ts";

const LONGEST_NAME = 200;

/** What the user would call an upload. The server has no need to know until it is a job. */
export const keepName = (id: string, name: string) => sessionStorage.setItem(id, name.slice(0, LONGEST_NAME));

/** Kept through a switch of language. */
let draft = { id: "", choices: {} as Choices };

/** An upload's first rows, on which the user confirms the columns and starts the job. */
export function previewScreen(app: App, id: string): HTMLElement {
  const { text } = app;
  if (draft.id !== id) draft = { id, choices: {} };
  const { choices } = draft;
  const name = sessionStorage.getItem(id) ?? undefined;
  const [facts, content, further] = [html("span"), html("div", { class: "stack" }), html("div")];
  const start = submit(text.start);
  let [preview, reading]: [Preview | undefined, AbortController] = [undefined, new AbortController()];

  async function read(): Promise<void> {
    reading.abort();
    reading = new AbortController();
    const { signal } = reading;
    [preview, start.disabled] = [undefined, true];
    content.replaceChildren(html("p", { class: "pending", role: "status" }, spinner(), text.reading));
    try {
      preview = await call<Preview>(`uploads/${id}/preview`, { body: readingOf(choices), signal });
      facts.textContent = `${text.documentCount(preview.documents)} · ${preview.columns.length > 0 ? text.checkColumns : text.checkDocuments}`;
      content.replaceChildren(...sample(text, preview, choices));
      start.disabled = false;
      // In a wide sheet the text may lie out of sight.
      content.querySelector("th[data-role=text]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } catch (error) {
      if (!signal.aborted) content.replaceChildren(problem(text, error));
    }
  }
  const begin = () =>
    whileBusy(app, text.reading, async (signal) => {
      const body = preview && { upload: id, name, ...jobRequestOf(choices, preview) };
      if (body) goOn(`jobs/${(await call<Job>("jobs", { body, signal })).id}`);
    });
  function discard(): void {
    // If this fails, the upload expires.
    request(`uploads/${id}`, { method: "DELETE" }).catch(() => {});
    goOn("");
  }

  read();
  encoderName()
    .catch(() => undefined)
    .then((encoder) => further.append(moreOptions(text, choices, encoder, read)));
  const topics = html("input", {
    type: "number",
    min: 1,
    max: 1000,
    placeholder: text.automatic,
    value: choices.topics,
  });
  topics.addEventListener("input", () => Object.assign(choices, { topics: topics.value }));
  const actions = html("div", { class: "actions" }, button(discard, text.cancel), start);
  const footer = html("div", { class: "footer" }, field(text.topicNumber, topics), actions);
  return frame(
    app,
    "topics",
    heading(name ?? text.untitled, facts),
    form("sheet", begin, content, further, footer),
  );
}

function sample(text: AppStrings, preview: Preview, choices: Choices): HTMLElement[] {
  const table = html("table");
  const names = Object.keys(text.roles) as (keyof AppStrings["roles"])[];
  const menus = names.map((role) => {
    const columns = preview.columns.map((column) => [column, column] as const);
    return select(role === "text" ? columns : [["", text.none], ...columns], "", (value) => {
      choices[role] = value;
      mark();
    });
  });
  function mark(): void {
    const roles = rolesOf(choices, preview);
    for (const [at, role] of names.entries()) menus[at].value = roles[role];
    const columns = isTable
      ? preview.columns.map((name) => ({ name, role: names.find((role) => roles[role] === name) }))
      : [
          { name: text.source, role: undefined },
          ...(["title", "text"] as const).map((role) => ({ name: "", role })),
        ];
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
    table.replaceChildren(html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...rows));
  }
  const isTable = preview.columns.length > 0;
  mark();
  const notes = [
    ...(preview.isGuess ? [text.guessed] : []),
    ...preview.notes.map((note) => reword(text, note)),
  ];
  return [
    ...(isTable
      ? [html("div", { class: "fields" }, ...names.map((role, at) => field(text.roles[role], menus[at])))]
      : []),
    html("div", { class: "sample", tabindex: 0 }, table),
    ...notes.map((note) => html("p", { class: "note" }, note)),
  ];
}
