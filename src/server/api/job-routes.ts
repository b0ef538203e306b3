import { open, readFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { z } from "zod";
import { LIMITS } from "../../core/limits.ts";
import { parseOptions } from "../../core/options.ts";
import { BODY, NOTES, VIEW } from "../folders.ts";
import { refusal } from "../refusal.ts";
import { assigning } from "../work/assign.ts";
import type { OutputName } from "../work/outputs.ts";
import { preparing, reopening } from "../work/prepare.ts";
import { parseBody } from "./parse.ts";
import { assignRequest, editOf, editRequest, jobRequest, revisionRequest } from "./requests.ts";
import {
  assignResponse,
  jobResponse,
  jobsResponse,
  qualityResponse,
  reopenedResponse,
  resultResponse,
  reviewResponse,
} from "./responses.ts";
import { type Exchange, type Route, relay, type Services, unwanted } from "./route.ts";

const idOf = (exchange: Exchange) => exchange.req.param("id") ?? "";

/** A body that is small enough for the server to parse itself. */
function readSmall<Schema extends z.ZodObject>(exchange: Exchange, { intake }: Services, schema: Schema) {
  return intake.read(exchange.env, async (body) => parseBody(schema, body), LIMITS.editBytes);
}

/** Other parameters are ignored, since clients add them to get past caches. */
const outputQuery = z.object(revisionRequest.shape);

const reportQuery = outputQuery.extend({
  language: z.enum(["en", "zh"]).optional().describe("that the page opens in (default: that of the topics)"),
});

async function sendOutput(
  exchange: Exchange,
  { jobs }: Services,
  name: OutputName,
  given: Record<string, string>,
) {
  const path = await jobs.output(idOf(exchange), name, exchange.req.query("revision"));
  const notes = await readFile(path + NOTES, "utf8").catch(() => undefined);
  const headers = { ...given, ...(notes && { "Wenmai-Notes": encodeURIComponent(notes) }) };
  const file = await open(path).catch(() => Promise.reject(refusal(409, "server.jobChanged")));
  const { size } = await file.stat();
  const content = file.createReadStream();
  // The answer to HEAD leaves it unread.
  exchange.env.outgoing.once("close", () => content.destroy());
  const stream = Readable.toWeb(content) as ReadableStream;
  return new Response(stream, { headers: { ...headers, "Content-Length": String(size) } });
}

const attachment = (file: string, type: string) => ({
  "Content-Type": type,
  "Content-Disposition": `attachment; filename="${file}"`,
});

function download(name: string, file: OutputName, type: string, summary: string): Route {
  return {
    ...{ name, method: "get", path: `/v1/jobs/:id/${file}`, summary, query: outputQuery, gives: type },
    handle: (exchange, services) => sendOutput(exchange, services, file, attachment(file, type)),
  };
}

function answer(
  name: string,
  part: "result" | "review" | "quality",
  gives: z.ZodType,
  summary: string,
): Route {
  return {
    ...{ name, method: "get", path: `/v1/jobs/:id/${part}`, summary, query: outputQuery, gives },
    handle: (exchange, services) =>
      sendOutput(exchange, services, `${part}.json`, { "Content-Type": "application/json" }),
  };
}

function action(verb: "cancel" | "retry", summary: string): Route {
  return {
    ...{ name: `${verb}Job`, method: "post", path: `/v1/jobs/:id/${verb}`, summary, gives: jobResponse },
    handle: async (exchange, { jobs }) => exchange.json(await jobs[verb](idOf(exchange))),
  };
}

function step(type: "undo" | "redo", summary: string): Route {
  return {
    ...{ name: `${type}Edit`, method: "post", path: `/v1/jobs/:id/${type}`, summary },
    ...{ takes: revisionRequest, gives: jobResponse },
    async handle(exchange, services) {
      const { revision } = await readSmall(exchange, services, revisionRequest);
      return exchange.json(await services.jobs.edit(idOf(exchange), { type }, revision, unwanted(exchange)));
    },
  };
}

export const JOB_ROUTES: readonly Route[] = [
  {
    name: "fitTopics",
    method: "post",
    path: "/v1/jobs",
    summary: "Start a job that finds the topics of some documents",
    takes: jobRequest,
    gives: jobResponse,
    status: 202,
    async handle(exchange, { jobs, drafts, intake, pools, encoder }) {
      await jobs.checkRoom();
      const job = await drafts.create(async (folder) => {
        await intake.save(exchange.env, join(folder, BODY));
        const { upload, ...about } = await pools.reading.run(
          preparing,
          { folder, encoder },
          { signal: unwanted(exchange) },
        );
        const added = await jobs.add(folder, about);
        if (upload) await drafts.remove(upload);
        return added;
      }, LIMITS.activeJobs);
      return exchange.json(job, 202, { Location: `/v1/jobs/${job.id}` });
    },
  },
  {
    name: "listJobs",
    method: "get",
    path: "/v1/jobs",
    summary: "Every job",
    gives: jobsResponse,
    handle: async (exchange, { jobs }) => exchange.json({ jobs: await jobs.list() }),
  },
  {
    name: "getJob",
    method: "get",
    path: "/v1/jobs/:id",
    summary: "A job's status and progress",
    gives: jobResponse,
    handle: async (exchange, { jobs }) => exchange.json(await jobs.get(idOf(exchange))),
  },
  {
    name: "deleteJob",
    method: "delete",
    path: "/v1/jobs/:id",
    summary: "Stop a job, and delete it with its documents",
    status: 204,
    async handle(exchange, { jobs }) {
      await jobs.remove(idOf(exchange));
      return exchange.body(null, 204);
    },
  },
  action("cancel", "Stop a job that waits or runs, or an edit that is under way"),
  action("retry", "Start a job again that failed, or was cancelled or interrupted"),
  {
    name: "reopenJob",
    method: "post",
    path: "/v1/jobs/:id/reopen",
    summary: "Make an upload of a job's documents, in order to analyse them with other options",
    gives: reopenedResponse,
    status: 201,
    async handle(exchange, { jobs, drafts, pools }) {
      const job = await jobs.folderOf(idOf(exchange));
      return drafts.create(async (folder, id) =>
        exchange.json({ id, settings: await pools.reading.run(reopening, { job, folder }) }, 201),
      );
    },
  },
  {
    name: "editJob",
    method: "post",
    path: "/v1/jobs/:id/edits",
    summary:
      "Make one edit: rename, merge or split topics, move or correct documents, or set the number of topics",
    takes: editRequest,
    gives: jobResponse,
    async handle(exchange, services) {
      const { jobs, drafts } = services;
      const body = await readSmall(exchange, services, editRequest);
      const asked = editOf(body);
      const change = asked.type === "table" ? { ...asked, upload: await drafts.find(asked.upload) } : asked;
      const job = await jobs.edit(idOf(exchange), change, body.revision, unwanted(exchange));
      if (body.upload) await drafts.remove(body.upload);
      return exchange.json(job);
    },
  },
  step("undo", "Take back the last edit"),
  step("redo", "Make the edit again that was last taken back"),
  {
    name: "assignWithJob",
    method: "post",
    path: "/v1/jobs/:id/assign",
    summary: "Give other documents the job's topics",
    takes: assignRequest,
    gives: assignResponse,
    async handle(exchange, services) {
      const folder = await services.jobs.output(idOf(exchange), "model");
      return relay(exchange, services, services.pools.assigning, assigning, { folder });
    },
  },
  answer("getResult", "result", resultResponse, "The topics, and each document's"),
  answer("getReview", "review", reviewResponse, "The texts that are most worth checking"),
  answer("getQuality", "quality", qualityResponse, "Each code's cross-validated precision and recall"),
  download(
    "getWorkbook",
    "labelled.xlsx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "Your rows, each with its topic, for Excel",
  ),
  download("getCsv", "labelled.csv", "text/csv; charset=utf-8", "Your rows, each with its topic"),
  download(
    "getJsonLines",
    "labelled.jsonl",
    "application/jsonl; charset=utf-8",
    "The same, with exact values",
  ),
  download(
    "getAnalysis",
    "analysis.zip",
    "application/zip",
    "The whole analysis, which can be uploaded again",
  ),
  download(
    "getModel",
    "model.zip",
    "application/zip",
    "The folder that `wenmai assign` and `serve --model` take",
  ),
  {
    name: "getReport",
    method: "get",
    path: "/v1/jobs/:id/report.html",
    summary: "The offline report",
    query: reportQuery,
    gives: "text/html",
    handle(exchange, services) {
      const { language } = parseOptions(reportQuery, exchange.req.query());
      const name: OutputName = language ? `report.${language}.html` : "report.html";
      return sendOutput(exchange, services, name, attachment("report.html", "text/html; charset=utf-8"));
    },
  },
  {
    name: "getView",
    method: "get",
    path: "/v1/jobs/:id/view",
    summary: "What the web app draws, gzipped. Its shape may change in any release",
    query: outputQuery,
    gives: z.looseObject({}),
    handle: (exchange, services) =>
      sendOutput(exchange, services, VIEW, {
        "Content-Type": "application/json",
        "Content-Encoding": "gzip",
      }),
  },
];
