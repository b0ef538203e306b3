import { join } from "node:path";
import { BODY } from "../folders.ts";
import { readingCodebook } from "../work/coding.ts";
import { previewing } from "../work/preview.ts";
import { unpacking } from "../work/uploads.ts";
import { previewRequest } from "./requests.ts";
import { codebookResponse, previewResponse, uploadResponse } from "./responses.ts";
import { type Route, unwanted } from "./route.ts";

export const UPLOAD_ROUTES: readonly Route[] = [
  {
    name: "upload",
    method: "post",
    path: "/v1/uploads",
    summary: "Upload a spreadsheet or some documents, to make a job of",
    takes: "files",
    gives: uploadResponse,
    status: 201,
    handle: (exchange, { drafts, intake, pools }) =>
      drafts.create(async (folder, id) => {
        await intake.save(exchange.env, join(folder, BODY));
        const task = { folder, type: exchange.req.header("Content-Type") ?? "" };
        const found = await pools.reading.run(unpacking, task, { signal: unwanted(exchange) });
        return exchange.json({ id, ...found }, 201);
      }),
  },
  {
    name: "previewUpload",
    method: "post",
    path: "/v1/uploads/:id/preview",
    summary: "The columns and first rows of an upload, as these options would read it",
    takes: previewRequest,
    gives: previewResponse,
    handle: (exchange, { drafts, intake, pools, llm }) =>
      intake.read(exchange.env, async (body) => {
        const task = { folder: await drafts.find(exchange.req.param("id") ?? ""), body };
        const found = await pools.reading.run(previewing, task, { signal: unwanted(exchange) });
        return exchange.json({ ...found, llm });
      }),
  },
  {
    name: "readCodebook",
    method: "get",
    path: "/v1/uploads/:id/codebook",
    summary: "An uploaded table of names, words and descriptions, as a job takes its codebook",
    gives: codebookResponse,
    async handle(exchange, { drafts, pools }) {
      const folder = await drafts.find(exchange.req.param("id") ?? "");
      return exchange.json(await pools.reading.run(readingCodebook, folder, { signal: unwanted(exchange) }));
    },
  },
  {
    name: "deleteUpload",
    method: "delete",
    path: "/v1/uploads/:id",
    summary: "Delete an upload",
    status: 204,
    async handle(exchange, { drafts }) {
      const id = exchange.req.param("id") ?? "";
      await drafts.find(id);
      await drafts.remove(id);
      return exchange.body(null, 204);
    },
  },
];
