/** Every request that the page makes. No other module knows that the back end is an HTTP server. */
import type { PairMatch } from "../../matching/result.ts";
import type { ReportData } from "../../report/data.ts";
import type {
  Code,
  Job,
  KeywordsResponse,
  Notice,
  Preview,
  Quality,
  Review,
  SummariesResponse,
  Upload,
} from "../api/responses.ts";
import type { NamedFile } from "./dropped-files.ts";

/** Never in a cookie, which the browser would also send to every other port of this machine. */
const TOKEN = "wenmai.token";

/** The server's refusal, or with status 0 its silence. */
export class Failure extends Error {
  readonly status: number;
  readonly notice: Notice | undefined;

  constructor(status: number, notice?: Notice) {
    super(notice?.message);
    this.status = status;
    this.notice = notice;
  }
}

export const hasStatus = (error: unknown, status: number) =>
  error instanceof Failure && error.status === status;

/** A job's options, under the names of the API. */
export interface Settings {
  name?: string;
  reading: Record<string, unknown>;
  codebook?: Code[];
  measure?: string[];
  where?: string[];
  [option: string]: unknown;
}

/** The body of an edit, or a step back or forward. */
export type Edit = Record<string, unknown> | "undo" | "redo";

export interface Comparison {
  readonly pairs: readonly PairMatch[];
  readonly noteDetails: readonly Notice[];
}

let askForToken = async () => false;

/** Takes the token out of the address. When one is refused, `ask` is called, and says whether to try again. */
export function connect(ask: () => Promise<boolean>): void {
  const address = new URL(location.href);
  const token = address.searchParams.get("token");
  if (token) localStorage.setItem(TOKEN, token);
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
  let asking: Promise<boolean> | undefined;
  askForToken = () => {
    asking ??= ask().finally(() => {
      asking = undefined;
    });
    return asking;
  };
}

async function sendOnce(method: string, path: string, body?: object, signal?: AbortSignal) {
  const token = localStorage.getItem(TOKEN);
  const isJson = body !== undefined && !(body instanceof FormData);
  const response = await fetch(`v1/${path}`, {
    method,
    signal,
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      // A header holds only ASCII, and so does any true token.
      ...(token && { Authorization: `Bearer ${token.replace(/[^!-~]/g, "?")}` }),
      ...(isJson && { "Content-Type": "application/json" }),
    },
  }).catch(() => Promise.reject(signal?.reason ?? new Failure(0)));
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  // Without the server's own error, it is a proxy that says that the server is out of reach.
  throw error ? new Failure(response.status, error) : new Failure(0);
}

async function send(...request: Parameters<typeof sendOnce>): Promise<Response> {
  for (;;) {
    try {
      return await sendOnce(...request);
    } catch (error) {
      if (!hasStatus(error, 401) || !(await askForToken())) throw error;
    }
  }
}

async function call<Answer>(...request: Parameters<typeof sendOnce>): Promise<Answer> {
  return (await send(...request)).json().catch(() => Promise.reject(request[3]?.reason ?? new Failure(0)));
}

/** The server refuses it if the job has moved on from the revision that the page knows. */
const pathOf = ({ id, revision }: Job, file: string) => `jobs/${id}/${file}?revision=${revision}`;

export const backend = {
  async signIn(token: string) {
    localStorage.setItem(TOKEN, token);
    await sendOnce("GET", "jobs");
  },
  encoderName: async () => (await call<{ data: { id: string }[] }>("GET", "models")).data.at(0)?.id,

  keywords: (body: object, signal: AbortSignal) => call<KeywordsResponse>("POST", "keywords", body, signal),
  summaries: (body: object, signal: AbortSignal) =>
    call<SummariesResponse>("POST", "summaries", body, signal),
  match: (body: object, signal: AbortSignal) => call<Comparison>("POST", "match", body, signal),

  upload(files: readonly NamedFile[], signal: AbortSignal) {
    const body = new FormData();
    for (const { path, file } of files) body.append("files", file, path);
    return call<Upload>("POST", "uploads", body, signal);
  },
  preview: (id: string, reading: object, signal: AbortSignal) =>
    call<Preview>("POST", `uploads/${id}/preview`, reading, signal),
  codebook: async (id: string, signal: AbortSignal) =>
    (await call<{ codebook: Code[] }>("GET", `uploads/${id}/codebook`, undefined, signal)).codebook,
  deleteUpload: async (id: string) => void (await send("DELETE", `uploads/${id}`)),

  startJob: (body: object, signal: AbortSignal) => call<Job>("POST", "jobs", body, signal),
  jobs: async (signal?: AbortSignal) => (await call<{ jobs: Job[] }>("GET", "jobs", undefined, signal)).jobs,
  job: (id: string, signal?: AbortSignal) => call<Job>("GET", `jobs/${id}`, undefined, signal),
  cancel: (id: string) => call<Job>("POST", `jobs/${id}/cancel`),
  retry: (id: string) => call<Job>("POST", `jobs/${id}/retry`),
  reopen: (id: string, signal: AbortSignal) =>
    call<{ id: string; settings: Partial<Settings> }>("POST", `jobs/${id}/reopen`, undefined, signal),
  deleteJob: async (id: string) => void (await send("DELETE", `jobs/${id}`)),

  view: (job: Job, signal: AbortSignal) => call<ReportData>("GET", pathOf(job, "view"), undefined, signal),
  edit: ({ id, revision }: Job, edit: Edit) =>
    typeof edit === "string"
      ? call<Job>("POST", `jobs/${id}/${edit}`, { revision })
      : call<Job>("POST", `jobs/${id}/edits`, { ...edit, revision }),
  /** Corrections name topics by key, so they hold for any revision. */
  correct: (id: string, correct: readonly object[]) => call<Job>("POST", `jobs/${id}/edits`, { correct }),
  review: (id: string) => call<Review>("GET", `jobs/${id}/review`),
  quality: (id: string, signal: AbortSignal) => call<Quality>("GET", `jobs/${id}/quality`, undefined, signal),
  async download(job: Job, file: string, language: string, signal: AbortSignal) {
    const path = pathOf(job, file) + (file === "report.html" ? `&language=${language}` : "");
    const response = await send("GET", path, undefined, signal);
    const notes: Notice[] = JSON.parse(decodeURIComponent(response.headers.get("Wenmai-Notes") ?? "[]"));
    return { content: await response.blob(), notes };
  },
};
