import type { ReportData } from "../../../report/data.ts";
import { handleKey, reportView } from "../../../report/page/app.ts";
import type { Host, State } from "../../../report/page/context.ts";
import { html, icon } from "../../../report/page/dom.ts";
import { seal } from "../../../report/page/header.ts";
import { searchDocuments } from "../../../report/page/search.ts";
import { Store } from "../../../report/page/store.ts";
import type { Job, Notice } from "../../api/responses.ts";
import type { App } from "../app.ts";
import { backend, type Edit, hasStatus } from "../client.ts";
import { type Busy, tell, whileBusy } from "../dialogs.ts";
import { word } from "../messages.ts";
import { persist } from "../polling.ts";
import { downloadMenu } from "./downloads.ts";
import { documentTools, type Editor, listTools, selectionTools } from "./edits.ts";

/** A finished job's report, with the tools that change it. */
export class Workbench implements Editor {
  /** The one that a switch of language has just taken down. */
  private static suspended: Workbench | undefined;

  /** Shows a job again as it was, without asking the server. False if it was not just being shown. */
  static resume(app: App, root: HTMLElement, id: string): boolean {
    const last = Workbench.suspended;
    Workbench.suspended = undefined;
    if (last?.job.id !== id || !last.data) return false;
    new Workbench(app, root, last.job).show(last.job, last.data, last.store?.state);
    return true;
  }

  readonly app: App;
  /** It changes only with what is shown, so every edit and download names the revision that the user sees. */
  job: Job;
  private readonly root: HTMLElement;
  private data?: ReportData;
  private store?: Store<State>;

  constructor(app: App, root: HTMLElement, job: Job) {
    [this.app, this.root, this.job] = [app, root, job];
    const { signal } = app;
    document.addEventListener("keydown", (event) => this.store && handleKey(this.store, event), { signal });
    app.preferences.watch(["theme"], ({ theme }) => this.store?.set({ theme }), signal);
    signal.addEventListener("abort", () => {
      if (location.hash.endsWith(job.id)) Workbench.suspended = this;
    });
  }

  /** Shows the topics as they are now. `row` is a document whose topic to select if the selected one is gone. */
  async load(row?: number): Promise<void> {
    const job = await backend.job(this.job.id, this.app.signal);
    if (this.data && job.revision === this.job.revision) return;
    const data = await backend.view(job, this.app.signal).catch((error) => {
      if (!hasStatus(error, 409) || error.notice?.code !== "server.staleRevision") throw error;
    });
    if (!data) return this.load(row);
    const { search, selection, ...state } = this.store?.state ?? { view: undefined };
    const key = selection?.topics.length === 1 && this.data?.topics[selection.topics[0]]?.key;
    const topic =
      data.topics.find((each) => each.key === key) ?? data.topics[data.documents.topics[row ?? -1]];
    this.show(job, data, {
      ...state,
      view: state.view === "tree" && data.topics.length < 2 ? "map" : state.view,
      search: search && searchDocuments(data.documents, search.query),
      selection: topic && { label: topic.label, topics: [topic.id] },
    });
  }

  async change(edit: Edit, row?: number): Promise<void> {
    const { app, job: before } = this;
    let notes: readonly Notice[] = [];
    await whileBusy(app, app.text.updating, async (signal, busy) => {
      try {
        notes = await this.send(edit, signal).finally(() => this.catchUp(signal, busy, row));
      } catch (error) {
        // If only the answer was lost, the new revision shows that the edit was made.
        if (!hasStatus(error, 0) || this.job.revision === before.revision) throw this.reason(error, before);
      }
    });
    this.root
      .querySelector<HTMLElement>(this.store?.state.selection ? ".panel h2" : ".topic")
      ?.focus({ preventScroll: true });
    if (notes.length > 0) tell(app, app.text.updated, ...notes.map((note) => word(app.text, note)));
  }

  async fetch(label: string, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const before = this.job;
    await whileBusy(this.app, label, (signal, busy) =>
      work(signal).catch(async (error) => {
        if (hasStatus(error, 409)) await this.catchUp(signal, busy);
        throw this.reason(error, before);
      }),
    );
  }

  /** Waits for the edit's answer even if the user cancels, and takes back one that was too quick to stop. */
  private async send(edit: Edit, signal: AbortSignal): Promise<readonly Notice[]> {
    let stopping: Promise<unknown> | undefined;
    const stop = () => {
      stopping = backend.cancel(this.job.id).catch(() => {});
    };
    signal.addEventListener("abort", stop);
    const edited = await backend
      .edit(this.job, edit)
      .finally(() => signal.removeEventListener("abort", stop));
    if (!stopping) return edited.editNotes ?? [];
    await stopping;
    await backend.edit(edited, edit === "undo" ? "redo" : "undo");
    return [];
  }

  private catchUp(signal: AbortSignal, busy: Busy, row?: number): Promise<void> {
    return persist(() => this.load(row), signal, busy.showTrouble);
  }

  private reason(error: unknown, { revision }: Job): unknown {
    const isStale = hasStatus(error, 409) && this.job.revision !== revision;
    return isStale ? new Error(this.app.text.changedElsewhere) : error;
  }

  private show(job: Job, data: ReportData, state: Partial<State> = {}): void {
    const { app } = this;
    const { preferences, text } = app;
    const store = new Store<State>({ ...state, view: state.view ?? "map", ...preferences.state });
    const host: Host = {
      home: () =>
        html(
          "a",
          { class: "back", href: "#/", title: text.home, "aria-label": text.home },
          icon("back"),
          seal(),
        ),
      downloads: () => downloadMenu(this),
      listTools: () => listTools(this, data.topics.length),
      selectionTools: (context, topics) => selectionTools(this, context, topics),
      documentTools: (context, row) => documentTools(this, context, row),
      notes: job.noteDetails.map((note) => word(text, note)),
    };
    [this.job, this.data, this.store] = [job, data, store];
    document.title = `${job.name || text.untitled} · ${text.brand}`;
    this.root.replaceChildren(reportView(data, store, host));
    store.watch(["language", "theme"], ({ language, theme }) => preferences.set({ language, theme }));
  }
}
