import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { z } from "zod";
import type { Source } from "../../encoders/options.ts";
import type { Drafts } from "../drafts.ts";
import type { Intake } from "../intake.ts";
import type { Jobs } from "../jobs.ts";
import type { Llm } from "../options.ts";
import { BATCH_BYTES, type ProcessPool } from "../processes/pool.ts";
import type { Handler } from "../processes/protocol.ts";

export type Exchange = Context<{ Bindings: HttpBindings }>;

/** What the routes work with. */
export interface Services {
  readonly intake: Intake;
  readonly pools: Readonly<
    Record<"texts" | "grouping" | "encoding" | "assigning" | "reading" | "fitting" | "editing", ProcessPool>
  >;
  readonly drafts: Drafts;
  readonly jobs: Jobs;
  readonly encoder?: Source;
  /** The chat server that names topics. */
  readonly llm?: Llm;
  /** The folder of the topic model that the server was started with. */
  readonly model?: string;
}

/** One operation, from which both its handler and its part of the OpenAPI document are made. */
export interface Route {
  readonly name: string;
  readonly method: "get" | "post" | "delete";
  readonly path: string;
  readonly summary: string;
  readonly query?: z.ZodObject;
  readonly takes?: z.ZodObject | "files";
  /** A schema of JSON, or a file's media type. */
  readonly gives?: z.ZodType | string;
  readonly status?: number;
  handle(exchange: Exchange, services: Services): Response | Promise<Response>;
}

/** Passes a request's body to a worker, and its answer back. The server itself never looks into either. */
export function relay<Extra extends object>(
  exchange: Exchange,
  { intake, encoder }: Services,
  pool: ProcessPool,
  work: Handler<{ body: Uint8Array; encoder?: Source } & Extra, Uint8Array<ArrayBuffer>>,
  extra: Extra,
): Promise<Response> {
  return intake.read(exchange.env, async (body) => {
    // Small calls share a worker. A large one has it alone, and stops it if the client leaves.
    const how = body.length > BATCH_BYTES ? { signal: unwanted(exchange) } : { bytes: body.length };
    const answer = await pool.run(work, { body, encoder, ...extra }, how);
    return new Response(answer, { headers: { "Content-Type": "application/json" } });
  });
}

/** Aborts if the client leaves before it has its answer. */
export function unwanted({ env: { outgoing } }: Exchange): AbortSignal {
  const controller = new AbortController();
  if (outgoing.destroyed) controller.abort();
  outgoing.once("close", () => outgoing.writableEnded || controller.abort());
  return controller.signal;
}
