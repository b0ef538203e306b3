import type { ReportBranch } from "../../../report/data.ts";
import { type Context, isSample, tinted } from "../../../report/page/context.ts";
import { type Child, html, icon, iconButton } from "../../../report/page/dom.ts";
import { count } from "../../../report/page/strings.ts";
import type { Job } from "../../api/responses.ts";
import type { App } from "../app.ts";
import type { Edit } from "../client.ts";
import { button, field, form, select } from "../controls.ts";
import { ask } from "../dialogs.ts";

export interface Editor {
  readonly app: App;
  readonly job: Job;
  /** Has the server change the topics, and shows them. If the selected one is gone, that of `row` is selected. */
  change(edit: Edit, row?: number): Promise<void>;
  /** Holds the page while something is fetched. If the topics have changed elsewhere, it shows them and says so. */
  fetch(label: string, work: (signal: AbortSignal) => Promise<void>): Promise<void>;
}

const tools = (...buttons: Child[]) => html("div", { class: "edits" }, ...buttons);

/** The number of topics, and the way back. */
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
  return form("topic-count", change, field(text.options.topics, input), apply, ...steps);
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

export function documentTools(editor: Editor, context: Context, row: number): Child {
  const { text } = editor.app;
  const { topics, documents } = context.data;
  async function move(): Promise<void> {
    const target = await askTarget(editor.app, topics);
    // Ids may repeat, but only they tell which documents a sample holds.
    const name = isSample(context) ? documents.ids[row] : { index: row };
    if (target) await editor.change({ move: { documents: [name], ...target } });
  }
  return tools(button(move, text.moveTo));
}

/** Asks where a text belongs: in one of the topics, in a new one, or in none. */
export async function askTarget(app: App, topics: readonly { key: string; label: string }[]) {
  const { text } = app;
  const name = html("input", { maxlength: 200, pattern: ".*\\S.*" });
  const naming = field(text.label, name);
  const choices = topics.map(({ key, label }) => [key, label] as const);
  const menu = select([...choices, ["", text.noTopic], ["+", text.newTopic]], topics[0]?.key ?? "", showName);
  function showName(): void {
    naming.hidden = menu.value !== "+";
    name.required = !naming.hidden;
  }
  showName();
  if (!(await ask(app, text.moveQuestion, text.move, field(text.topicField, menu), naming))) return undefined;
  return menu.value === "+" ? { label: name.value.trim() } : { topic: menu.value || -1 };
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
