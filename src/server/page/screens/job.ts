import { html, icon } from "../../../report/page/dom.ts";
import type { Job } from "../../api/responses.ts";
import type { App } from "../app.ts";
import { call, pause } from "../client.ts";
import { button, spinner } from "../controls.ts";
import { complain } from "../dialogs.ts";
import { frame, heading, problem } from "../frame.ts";
import { reword } from "../messages.ts";
import { isActive } from "./job-list.ts";
import { Workbench } from "./workbench.ts";

const POLL_MS = 150;

/** The step that each stage of a fit belongs to. Any other is part of finding the topics. */
const STEPS: Readonly<Record<string, number>> = {
  Starting: 0,
  "Reading words": 0,
  Naming: 2,
  "Drawing the report": 3,
};

/** A job's progress, and then its report. */
export function jobScreen(app: App, id: string): HTMLElement {
  const { text, signal } = app;
  const root = html("div", {}, html("div", { class: "opening" }, spinner()));
  const show = (...content: HTMLElement[]) =>
    root.replaceChildren(frame(app, "topics", html("div", { class: "sheet small" }, ...content)));
  const homeLink = () => html("a", { class: "button", href: "#/" }, text.home);
  const headingOf = (job: Job) => heading(job.name || text.untitled, text.documentCount(job.documents));
  const act = (verb: string) => call<Job>(`jobs/${id}/${verb}`, { method: "POST" });

  async function follow(): Promise<void> {
    let job = await call<Job>(`jobs/${id}`, { signal });
    if (isActive(job)) {
      const steps = stepList(app);
      const cancel = button(() => act("cancel").catch((error) => complain(app, error)), text.cancel);
      show(
        headingOf(job),
        steps.element,
        html("div", { class: "footer" }, html("p", { class: "facts" }, text.mayLeave), cancel),
      );
      for (; isActive(job); job = await call<Job>(`jobs/${id}`, { signal })) {
        steps.update(job);
        await pause(POLL_MS, signal);
      }
    }
    if (job.status === "done") return new Workbench(app, root, job).load();

    const retry = button(() => act("retry").then(start, (error) => complain(app, error)), text.retry);
    retry.classList.add("primary");
    const ending = text.endings[job.status as keyof typeof text.endings];
    const why =
      job.status === "failed"
        ? problem(text, `${ending} ${reword(text, job.error ?? "")}`)
        : html("p", { role: "status" }, ending);
    show(headingOf(job), why, html("div", { class: "actions" }, homeLink(), retry));
  }
  const start = () =>
    follow().catch((error) => show(problem(text, error), html("div", { class: "actions" }, homeLink())));
  if (!Workbench.resume(app, root, id)) start();
  return root;
}

function stepList({ text }: App) {
  const items = text.steps.map((step) =>
    html("li", {}, html("span", { class: "state" }, spinner(), icon("check")), step),
  );
  const gauge = html("progress", { "aria-label": text.statuses.running });
  const waiting = html("p", { class: "pending", role: "status" }, spinner(), text.waiting);
  function update({ status, progress }: Job): void {
    const step = progress ? (STEPS[progress.stage] ?? 1) : -1;
    waiting.hidden = status !== "queued";
    for (const [at, item] of items.entries()) {
      item.ariaCurrent = at === step ? "step" : null;
      item.classList.toggle("past", at < step);
    }
    // A step has several stages, each of which counts from nothing, and the bar must never go back.
    const part = progress?.total ? progress.done / progress.total : 0;
    gauge.value = Math.max(gauge.value, (step + 0.8 * part) / items.length);
  }
  return {
    element: html("div", { class: "stack" }, waiting, html("ol", { class: "steps" }, ...items), gauge),
    update,
  };
}
