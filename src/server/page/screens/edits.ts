import type { ReportBranch, ReportDocuments } from "../../../report/data.ts";
import { type Context, tinted } from "../../../report/page/context.ts";
import { type Child, html, icon, iconButton } from "../../../report/page/dom.ts";
import { count } from "../../../report/page/strings.ts";
import type { Job } from "../../api/responses.ts";
import { type App, go } from "../app.ts";
import type { Edit } from "../client.ts";
import { button, field, form, select } from "../controls.ts";
import { ask } from "../dialogs.ts";
import type { AppStrings } from "../strings.ts";
import { changeSettings } from "./settings/settings.ts";

export interface Editor {
  readonly app: App;
  readonly job: Job;
  /** Has the server change the topics, and shows them. If the selected one is gone, that of `row` is selected. */
  change(edit: Edit, row?: number): Promise<void>;
  /** Holds the page while something is fetched. If the topics have changed elsewhere, it shows them and says so. */
  fetch(label: string, work: (signal: AbortSignal) => Promise<void>): Promise<void>;
}

const tools = (...buttons: Child[]) => html("div", { class: "edits" }, ...buttons);

/** The ways to the review and the settings, the number of topics, and undo. */
export function listTools(editor: Editor, topics: number): HTMLElement {
  const { app, job } = editor;
  const { text } = app;
  const input = html("input", { type: "number", min: 1, max: 1000, required: "", value: topics });
  const apply = html("button", { class: "button", disabled: "" }, text.apply);
  input.addEventListener("input", () => apply.toggleAttribute("disabled", input.valueAsNumber === topics));
  const steps = (["undo", "redo"] as const).map((way) => {
    const step = iconButton("undo", text[way], () => editor.change(way));
    [step.type, step.disabled] = ["button", !(way === "undo" ? job.canUndo : job.canRedo)];
    step.classList.add(way);
    return step;
  });
  const change = () => editor.change({ topics: input.valueAsNumber });
  return html(
    "div",
    { class: "list-tools" },
    tools(
      button(() => go(`jobs/${job.id}/review`), icon("check"), text.review),
      button(() => changeSettings(app, job.id), text.settings),
    ),
    form("topic-count", change, field(text.options.topics, input), apply, ...steps),
  );
}

export function selectionTools(editor: Editor, context: Context, ids: readonly number[]): Child {
  const { app } = editor;
  const { text } = app;
  const { topics, documents } = context.data;
  const [id] = ids;
  if (!topics[id]) return undefined;
  const send = (edit: Edit) => editor.change(edit, documents.topics.indexOf(id));
  const merge = (group: readonly number[]) => send({ merge: [group.map((each) => topics[each].key)] });
  if (ids.length > 1) return tools(button(() => merge(ids), icon("merge"), text.mergeAll(ids.length)));

  const { key, label, size } = topics[id];
  async function rename(): Promise<void> {
    const given = await askLabel(app, context, id);
    if (given && given !== label) await send({ rename: { [key]: given } });
  }
  async function mergeWith(): Promise<void> {
    const others = await askPartners(app, context, id);
    if (others.length > 0) await merge([id, ...others]);
  }
  async function split(): Promise<void> {
    const input = html("input", {
      type: "number",
      min: 2,
      max: Math.min(size, 1000),
      required: "",
      value: 2,
    });
    if (await ask(app, text.splitQuestion(label), text.splitVerb, field(text.parts, input)))
      await send({ split: { topic: key, into: input.valueAsNumber } });
  }
  return tools(
    button(rename, icon("edit"), text.rename),
    topics.length > 1 && button(mergeWith, icon("merge"), text.mergeWith),
    size > 1 && button(split, text.split),
  );
}

export function documentTools(editor: Editor, { data }: Context, row: number): Child {
  const { app } = editor;
  const { text } = app;
  async function move(): Promise<void> {
    const parts = partsOf(text, data.documents, row);
    const part = select(
      parts.map(({ shown }, at) => [String(at), shown]),
      "0",
    );
    const name = html("input", { maxlength: 200, pattern: ".*\\S.*" });
    const naming = field(text.label, name);
    const choices = data.topics.map(({ key, label }) => [key, label] as const);
    const own = data.topics[data.documents.topics[row]]?.key ?? "";
    const target = select([...choices, ["", text.noTopic], ["+", text.newTopic]], own, (value) => {
      [naming.hidden, name.required] = [value !== "+", value === "+"];
    });
    naming.hidden = true;
    const fields = [parts.length > 1 && field(text.whichPart, part), field(text.topicField, target), naming];
    if (!(await ask(app, text.moveQuestion, text.move, ...fields))) return;
    const where = target.value === "+" ? { label: name.value.trim() } : { topic: target.value || -1 };
    await editor.change({ move: { documents: [parts[part.selectedIndex].place], ...where } });
  }
  return tools(button(move, text.moveTo));
}

/** What can be moved of a document: each passage that has a topic, or all of it. */
function partsOf(text: AppStrings, { indices, titles, texts, passages }: ReportDocuments, row: number) {
  const [index, lead] = [indices[row], titles[row] && `${titles[row]}\n`];
  const own = (passages?.[row] ?? []).map(([, start, end]) => ({
    shown: (lead + texts[row]).slice(start, end),
    place: start < lead.length ? { index, start, field: "title" } : { index, start: start - lead.length },
  }));
  return [...own, { shown: text.wholeDocument, place: { index } }];
}

async function askLabel(app: App, { data }: Context, id: number): Promise<string | undefined> {
  const { text } = app;
  const input = html("input", {
    value: data.topics[id].label,
    required: "",
    maxlength: 200,
    pattern: ".*\\S.*",
  });
  input.addEventListener("input", () => {
    const isTaken = data.topics.some((topic) => topic.id !== id && topic.label === input.value.trim());
    input.setCustomValidity(isTaken ? text.labelTaken : "");
  });
  const answer = ask(app, text.rename, text.rename, field(text.label, input));
  input.select();
  return (await answer) ? input.value.trim() : undefined;
}

async function askPartners(app: App, context: Context, id: number): Promise<number[]> {
  const { text } = app;
  const { topics, tree } = context.data;
  const others = tree ? nearestTo(id, tree) : [];
  const boxes = others.map(() => html("input", { type: "checkbox" }));
  const rows = others.map((other, at) => {
    const { label, size } = topics[other];
    const about = [html("span", { class: "name" }, label), html("span", { class: "number" }, count(size))];
    return tinted(context, other, html("label", {}, boxes[at], ...about));
  });
  const content = [html("p", {}, text.mergeHint), html("div", { class: "partners scroll" }, ...rows)];
  const isConfirmed = await ask(app, text.mergeQuestion(topics[id].label), text.merge, ...content);
  return isConfirmed ? others.filter((_, at) => boxes[at].checked) : [];
}

/** The other topics, in the order in which the tree would merge them with this one. */
function nearestTo(id: number, { children }: ReportBranch): number[] {
  const [own, other] = children[0]?.topics.includes(id) ? children : children.toReversed();
  return own ? [...nearestTo(id, own), ...other.topics] : [];
}
