import type { ReportData } from "../../../report/data.ts";
import { handleKey, reportView } from "../../../report/page/app.ts";
import type { Host, State } from "../../../report/page/context.ts";
import { html, icon } from "../../../report/page/dom.ts";
import { seal } from "../../../report/page/header.ts";
import { searchDocuments } from "../../../report/page/search.ts";
import { Store } from "../../../report/page/store.ts";
import type { Job } from "../../api/responses.ts";
import type { App } from "../app.ts";
import { backend, hasStatus } from "../client.ts";
import { whileBusy } from "../dialogs.ts";
import { word } from "../messages.ts";
import { downloadMenu } from "./downloads.ts";
import { type Editor, listTools, selectionTools } from "./edits.ts";

/** A finished job's report, with the tools that change it. */
export class Workbench implements Editor {
  /** The one that a switch of language has just taken down. */
  private static suspended: Workbench | undefined;

  /** Shows a job again as it was, without asking the server. False if it was not just being shown. */
  static resume(app: App, root: HTMLElement, id: string): boolean {
    const last = Workbench.suspended;
    Workbench.suspended = undefined;
    if (last?.job.id !== id || !last.data) return false;
    new Workbench(app, root, last.job).show(last.data, last.store?.state);
    return true;
  }

  readonly app: App;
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

  /** `row` is a document whose topic to select, since edits number the topics anew. */
  async load(row?: number): Promise<void> {
    const data = await backend.view(this.job, this.app.signal);
    const { view, search } = this.store?.state ?? {};
    const topic = data.topics[data.documents.topics[row ?? -1]];
    this.show(data, {
      view: view === "tree" && data.topics.length < 2 ? "map" : view,
      search: search && searchDocuments(data.documents, search.query),
      selection: topic && { label: topic.label, topics: [topic.id] },
    });
  }

  async change(path: "edits" | "undo", edit?: object, row?: number): Promise<void> {
    await whileBusy(this.app, this.app.text.updating, async (signal) => {
      try {
        this.job = await backend.edit(this.job, path, edit, signal);
      } catch (error) {
        if (!hasStatus(error, 409)) throw error;
        // Another tab got there first, and the topics' numbers may mean something else now.
        this.job = await backend.job(this.job.id);
        await this.load();
        throw new Error(this.app.text.changedElsewhere);
      }
      await this.load(row);
    });
    this.root
      .querySelector<HTMLElement>(row === undefined ? ".topic" : ".panel h2")
      ?.focus({ preventScroll: true });
  }

  private show(data: ReportData, state: Partial<State> = {}): void {
    const { app, job } = this;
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
      downloads: () => downloadMenu(app, job),
      listTools: () => listTools(this, data.topics.length),
      selectionTools: (context, topics) => selectionTools(this, context, topics),
      notes: job.noteDetails.map((note) => word(text, note)),
    };
    [this.data, this.store] = [data, store];
    document.title = `${job.name || text.untitled} · ${text.brand}`;
    this.root.replaceChildren(reportView(data, store, host));
    store.watch(["language", "theme"], ({ language, theme }) => preferences.set({ language, theme }));
  }
}
