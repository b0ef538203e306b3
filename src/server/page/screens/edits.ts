import type { ReportBranch } from "../../../report/data.ts";
import { type Context, tinted } from "../../../report/page/context.ts";
import { type Child, html, icon, iconButton } from "../../../report/page/dom.ts";
import { count } from "../../../report/page/strings.ts";
import type { Job } from "../../api/responses.ts";
import type { App } from "../app.ts";
import { button, field, form } from "../controls.ts";
import { ask } from "../dialogs.ts";

export interface Editor {
  readonly app: App;
  readonly job: Job;
  /** Has the server change the topics, and shows them with the topic of the document at `row` selected. */
  change(path: "edits" | "undo", edit?: object, row?: number): Promise<void>;
}

/** The number of topics, and the way back. */
export function listTools(editor: Editor, topics: number): HTMLElement {
  const { app, job } = editor;
  const { text } = app;
  const input = html("input", { type: "number", min: 1, max: 1000, required: "", value: topics });
  const apply = html("button", { class: "button", disabled: "" }, text.apply);
  input.addEventListener("input", () => apply.toggleAttribute("disabled", input.valueAsNumber === topics));
  async function change(): Promise<void> {
    const wanted = input.valueAsNumber;
    const losesEdits = wanted > topics && job.canUndo;
    if (
      losesEdits &&
      !(await ask(app, text.refitQuestion(wanted), text.apply, html("p", {}, text.refitWarning)))
    )
      return;
    await editor.change("edits", { topics: wanted });
  }
  const undo = iconButton("undo", text.undo, () => editor.change("undo"));
  [undo.type, undo.disabled] = ["button", !job.canUndo];
  return form("topic-count", change, field(text.options.topics, input), apply, undo);
}

export function selectionTools(editor: Editor, context: Context, ids: readonly number[]): Child {
  const { text } = editor.app;
  const { topics, documents } = context.data;
  const [id] = ids;
  if (!topics[id]) return undefined;
  const send = (edit: object) => editor.change("edits", edit, documents.topics.indexOf(id));
  const tools = (...buttons: Child[]) => html("div", { class: "edits" }, ...buttons);
  if (ids.length > 1)
    return tools(button(() => send({ merge: [ids] }), icon("merge"), text.mergeAll(ids.length)));

  async function rename(): Promise<void> {
    const label = await askLabel(editor.app, context, id);
    if (label && label !== topics[id].label) await send({ rename: { [id]: label } });
  }
  async function merge(): Promise<void> {
    const others = await askPartners(editor.app, context, id);
    if (others.length > 0) await send({ merge: [[id, ...others]] });
  }
  return tools(
    button(rename, icon("edit"), text.rename),
    topics.length > 1 && button(merge, icon("merge"), text.mergeWith),
  );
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
