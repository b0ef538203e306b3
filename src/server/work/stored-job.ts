import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { lazy } from "../../core/lazy.ts";
import { loadEncoder } from "../../encoders/load.ts";
import type { InputDocument } from "../../io/documents.ts";
import { writeChunks } from "../../io/writers/destination.ts";
import type { ReportData } from "../../report/data.ts";
import { reportData } from "../../report/report.ts";
import type { Analysis as TopicResult } from "../../topics/analysis.ts";
import type { TopicOptions } from "../../topics/options.ts";
import { analysisOfFormat1, type Format1Revision } from "../../topics/storage/format-1-job.ts";
import type { Analyses } from "../../topics/views/analyses.ts";
import { DOCUMENTS, outputPath, readJson, revisionFolder, SETTINGS, STATE, VIEW } from "../folders.ts";
import { planOf, type StoredDocument, type StoredSettings } from "./prepare.ts";

interface State {
  readonly snapshot: Format1Revision;
  readonly analyses: Analyses;
}

/** A job's folder as a helper sees it. The last one opened stays in memory, so that a run of edits reads it once. */
export class StoredJob {
  private static last: StoredJob | undefined;

  static open(folder: string): StoredJob {
    return StoredJob.last?.folder === folder ? StoredJob.last : StoredJob.openAnew(folder);
  }

  static openAnew(folder: string): StoredJob {
    StoredJob.last = new StoredJob(folder);
    return StoredJob.last;
  }

  private readonly folder: string;
  private held?: { readonly revision: string; readonly result: TopicResult };

  private constructor(folder: string) {
    this.folder = folder;
  }

  private readonly settings = lazy(() => readJson<StoredSettings>(this.folder, SETTINGS));

  readonly documents = lazy(async (): Promise<InputDocument[]> => {
    const stored = await readJson<StoredDocument[]>(this.folder, DOCUMENTS);
    return stored.map((document) => ({
      ...document,
      text: document.text ?? String(document.fields[document.textField ?? ""]),
    }));
  });

  private readonly encoder = lazy(async () => {
    const { encoder, source } = await this.settings();
    if (!source) return encoder;
    // Edits then need no encoding, and the vectors are deleted with the job.
    const { name, ...options } = source;
    return loadEncoder(name, { ...options, cache: join(this.folder, "vectors") });
  });

  async plan(onNote?: (note: string) => void) {
    const plan = planOf(await this.documents(), await this.settings(), onNote);
    const options: TopicOptions = { ...plan.options, encoder: await this.encoder() };
    return { ...plan, options };
  }

  state(revision: string): Promise<State> {
    return readJson(revisionFolder(this.folder, revision), STATE);
  }

  /** What the report shows. It is drawn once by each release. */
  async view(revision: string): Promise<ReportData> {
    const path = outputPath(this.folder, revision, VIEW);
    if (existsSync(path)) return JSON.parse(gunzipSync(await readFile(path)).toString());
    const view = await this.draw(await this.result(revision), (await this.state(revision)).analyses);
    await this.writeView(revision, view);
    return view;
  }

  async result(revision: string): Promise<TopicResult> {
    if (this.held?.revision !== revision) {
      const [{ snapshot }, { options }] = [await this.state(revision), await this.plan()];
      this.held = { revision, result: await analysisOfFormat1([snapshot], await this.documents(), options) };
    }
    return this.held.result;
  }

  async write(revision: string, result: TopicResult, analyses: Analyses, view?: ReportData): Promise<void> {
    const folder = revisionFolder(this.folder, revision);
    const { topics, documents } = result;
    const names = topics.filter(({ namedBy }) => namedBy).map(({ id, label }) => [id, label] as const);
    const state: State = { snapshot: { topics, documents, names }, analyses };
    await mkdir(folder);
    await writeFile(join(folder, STATE), JSON.stringify(state), { flush: true });
    await this.writeView(revision, view ?? (await this.draw(result, analyses)));
    this.held = { revision, result };
  }

  private async draw(result: TopicResult, { trends, groups }: Analyses): Promise<ReportData> {
    const { name: title, seed } = await this.settings();
    return reportData(result, { title, trends, groups, seed });
  }

  private async writeView(revision: string, view: ReportData): Promise<void> {
    await mkdir(outputPath(this.folder, revision), { recursive: true });
    await writeChunks(
      [gzipSync(JSON.stringify(view), { level: 1 })],
      outputPath(this.folder, revision, VIEW),
    );
  }
}
