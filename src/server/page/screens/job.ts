import { html, icon } from "../../../report/page/dom.ts";
import type { Job } from "../../api/responses.ts";
import type { App } from "../app.ts";
import { backend } from "../client.ts";
import { button, spinner } from "../controls.ts";
import { complain } from "../dialogs.ts";
import { frame, heading, problem, troubleSpot } from "../frame.ts";
import { word } from "../messages.ts";
import { pause, persist } from "../polling.ts";
import { isActive } from "./job-list.ts";
import { correctionsSaved } from "./review/session.ts";
import { changeSettings } from "./settings/settings.ts";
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
  const trouble = troubleSpot(text);
  const root = html("div", {}, html("div", { class: "opening" }, spinner(), trouble.element));
  const show = (...content: HTMLElement[]) =>
    root.replaceChildren(frame(app, "topics", html("div", { class: "sheet small" }, ...content)));
  const homeLink = () => html("a", { class: "button", href: "#/" }, text.home);
  const headingOf = (job: Job) => heading(job.name || text.untitled, text.documentCount(job.documents));
  const poll = () => persist(() => backend.job(id, signal), signal, trouble.show);

  async function follow(): Promise<void> {
    await correctionsSaved(id);
    let job = await poll();
    if (isActive(job)) {
      const steps = stepList(app);
      const cancel = button(() => backend.cancel(id).catch((error) => complain(app, error)), text.cancel);
      show(
        headingOf(job),
        steps.element,
        trouble.element,
        html("div", { class: "footer" }, html("p", { class: "facts" }, text.mayLeave), cancel),
      );
      for (; isActive(job); job = await poll()) {
        steps.update(job);
        await pause(POLL_MS, signal);
      }
    }
    if (job.status === "done") {
      const workbench = new Workbench(app, root, job);
      return persist(() => workbench.load(), signal, trouble.show);
    }

    const retry = button(() => backend.retry(id).then(start, (error) => complain(app, error)), text.retry);
    const back = button(() => changeSettings(app, id), text.changeSettings);
    // Input that was refused would be refused again.
    const mayPass =
      job.status !== "failed" || ["server.workDied", "server.bug"].includes(job.errorDetail?.code ?? "");
    (mayPass ? retry : back).classList.add("primary");
    const ending = text.endings[job.status as keyof typeof text.endings];
    const why =
      job.status === "failed" && job.errorDetail
        ? problem(text, `${ending} ${word(text, job.errorDetail)}`)
        : html("p", { role: "status" }, ending);
    show(headingOf(job), why, html("div", { class: "actions" }, homeLink(), back, mayPass && retry));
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
