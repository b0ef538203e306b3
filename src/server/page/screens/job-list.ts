import { html, iconButton } from "../../../report/page/dom.ts";
import type { Job } from "../../api/responses.ts";
import type { App } from "../app.ts";
import { backend } from "../client.ts";
import { ask, whileBusy } from "../dialogs.ts";
import { troubleSpot } from "../frame.ts";
import { pause, persist } from "../polling.ts";

const POLL_MS = 1000;

export const isActive = ({ status }: Job) => status === "queued" || status === "running";

/** The jobs that the server keeps, which follows them for as long as any is active. */
export function jobList(app: App): HTMLElement {
  const { text, signal } = app;
  const list = html("ul");
  const trouble = troubleSpot(text);
  const element = html(
    "section",
    { class: "jobs", hidden: "" },
    html("h2", { class: "eyebrow" }, text.analyses),
    list,
    trouble.element,
  );
  let shown = "";

  async function refresh(): Promise<Job[]> {
    const jobs = await backend.jobs(signal);
    // Left alone unless it would look different, so that focus and clicks are not lost.
    const look = jobs.map(({ id, status }) => id + status).join();
    if (look !== shown) list.replaceChildren(...jobs.map((job) => row(app, job, refresh)));
    shown = look;
    element.hidden = jobs.length === 0;
    return jobs;
  }
  function onTrouble(error?: unknown): void {
    if (error) element.hidden = false;
    trouble.show(error);
  }
  async function follow(): Promise<void> {
    while ((await persist(refresh, signal, onTrouble)).some(isActive)) await pause(POLL_MS, signal);
  }
  follow().catch(onTrouble);
  return element;
}

function row(app: App, job: Job, refresh: () => Promise<unknown>): HTMLElement {
  const { text } = app;
  const name = job.name || text.untitled;
  const when = new Date(job.created).toLocaleString(text.tag, { dateStyle: "medium", timeStyle: "short" });
  const facts = [
    text.documentCount(job.documents),
    job.topics !== undefined && text.topicCount(job.topics),
    when,
  ];
  async function remove(): Promise<void> {
    if (!(await ask(app, text.removeQuestion(name), text.remove, html("p", {}, text.removeWarning)))) return;
    await whileBusy(app, text.removing, async () => {
      await backend.deleteJob(job.id);
      await refresh();
    });
  }
  const state =
    job.status === "done"
      ? html(
          "span",
          { class: "chips" },
          ...(job.labels ?? []).map((label) => html("span", { class: "chip" }, label)),
        )
      : html("span", { class: `chip ${isActive(job) ? "active" : "ended"}` }, text.statuses[job.status]);
  const about = html(
    "span",
    { class: "about" },
    html("b", {}, name),
    html("span", { class: "facts" }, facts.filter(Boolean).join(" · ")),
  );
  return html(
    "li",
    {},
    html("a", { href: `#/jobs/${job.id}` }, about, state),
    iconButton("remove", text.remove, remove),
  );
}
