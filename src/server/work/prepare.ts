import { existsSync } from "node:fs";
import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { LIMITS } from "../../core/limits.ts";
import type { Source } from "../../encoders/options.ts";
import type { InputDocument, ReadContext } from "../../io/documents.ts";
import { type Document, idOf, partsOf } from "../../text/document.ts";
import { codingOf } from "../../topics/coding/codebook.ts";
import { parseTopicOptions } from "../../topics/options.ts";
import { recordsOf } from "../../topics/records.ts";
import { numbersOf } from "../../topics/views/measures.ts";
import { excludedBy } from "../../topics/where.ts";
import { parseBody } from "../api/parse.ts";
import { type JobSettings, jobRequest, type Reading, readingRequest } from "../api/requests.ts";
import type { Notice } from "../api/responses.ts";
import { BODY, FILES, isId, SAVED } from "../folders.ts";
import { collectInto } from "../notices.ts";
import { refusal } from "../refusal.ts";
import { needEncoder } from "./encoder.ts";
import { openSaved } from "./saved-analysis.ts";
import { documentsOf, planOf, type StoredSettings, settingsOf, writeInputs } from "./stored-job.ts";
import { type Content, readUpload } from "./uploads.ts";

/** Checks a draft's request for a job, and makes the draft a folder with all that the job needs. */
export async function prepare({ folder, encoder }: { folder: string; encoder?: Source }) {
  const body = await readFile(join(folder, BODY));
  const { documents: given, upload, ...rest } = parseBody(jobRequest, body, LIMITS.jobDocuments);
  await rm(join(folder, BODY));
  if ((given === undefined) === (upload === undefined)) throw refusal(400, "server.documentsOrUpload");
  if (given && rest.reading) throw refusal(400, "server.readingNeedsUpload").of("reading");
  if (upload !== undefined && !isId(upload)) throw refusal(400, "server.notUploadId").of("upload");
  const settings = { ...rest, source: rest.encoder === "server" ? needEncoder(encoder) : undefined };

  const notes: Notice[] = [];
  const source = upload && join(dirname(folder), upload);
  const { documents: read, ...origin } = source
    ? await contentOf(source, { ...rest.reading, onNote: collectInto(notes) }, encoder)
    : { documents: (given ?? []).map(asRead), tables: [] };
  const documents = read.map((each) => withFields(settings.trends ? each : { ...each, date: undefined }));
  if (documents.every(({ title = "", text }) => !`${title}${text}`.trim()))
    throw refusal(400, "server.allBlank");
  checkOptions(documents, settings);

  if (source) await cp(source, folder, { recursive: true });
  await writeInputs(folder, { documents, ...origin }, settings);
  return { name: settings.name, documents: documents.length, notes, upload };
}

/** Refuses now what the fit would refuse later, so that the user still has their upload and their choices. */
function checkOptions(inputs: readonly InputDocument[], settings: StoredSettings): void {
  const options = parseTopicOptions(planOf(inputs, settings).options);
  const table = { inputs, excluded: excludedBy(settings.where ?? [], inputs) };
  for (const name of settings.measure ?? []) numbersOf(table, name);
  codingOf(table, options);
}

async function contentOf(
  upload: string,
  options: Partial<Reading> & ReadContext,
  encoder?: Source,
): Promise<Content> {
  if (!existsSync(join(upload, SAVED))) return readUpload(upload, options);
  return { documents: recordsOf((await openSaved(join(upload, SAVED), encoder)).inputs), tables: [] };
}

/** Fills a draft with the files that a job was made from, and returns the job's options. */
export async function reopen({ job, folder }: { job: string; folder: string }): Promise<JobSettings> {
  const { source: _, ...settings } = await settingsOf(job);
  if (existsSync(join(job, FILES))) {
    await cp(join(job, FILES), join(folder, FILES), { recursive: true });
    return settings;
  }
  // The documents came in the request or in a saved analysis, or the job is of format 1, which kept no files.
  const documents = await documentsOf(job);
  await mkdir(join(folder, FILES));
  const lines = documents.map(({ fields }) => `${JSON.stringify(fields)}\n`);
  await writeFile(join(folder, FILES, "documents.jsonl"), lines);
  const { titleField, idField, dateField, title } = settings.reading ?? {};
  const reading = { textField: documents[0].textField, titleField, idField, dateField, title };
  return { ...settings, reading: readingRequest.parse(reading) };
}

function asRead(document: Document, index: number): InputDocument {
  const fields = typeof document === "string" ? { text: document } : document;
  const date = "date" in fields && !(fields.date instanceof Date) ? (fields.date ?? undefined) : undefined;
  return { id: idOf(document, index), ...partsOf(document), date, fields, textField: "text" };
}

/** A document that was a whole file has no columns, and its row of the spreadsheet would show nothing of it. */
function withFields(document: InputDocument): InputDocument {
  const { title, text, fields } = document;
  return Object.keys(fields).length > 0
    ? document
    : { ...document, fields: { title, text }, textField: "text" };
}

export const preparing = { module: import.meta.url, run: prepare };
export const reopening = { module: import.meta.url, run: reopen };
