import { errorData } from "../core/error-data.ts";
import { type Coded, message } from "../core/messages/message.ts";
import type { Notice } from "./api/responses.ts";
import { noticeOf } from "./notices.ts";

const TYPES = {
  400: "invalid_request_error",
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  405: "invalid_request_error",
  409: "conflict_error",
  413: "request_too_large",
  429: "rate_limit_error",
  500: "server_error",
  503: "server_error",
} as const;

/** A failure as plain data, which can pass between processes. */
export interface Fault extends Notice {
  readonly status: keyof typeof TYPES;
  /** The field at fault. */
  readonly param?: string;
}

/** A request that the server will not or cannot answer, with a message that is fit to show. */
export class Refusal extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault.message);
    this.fault = fault;
  }

  /** The same, about one field of the request. */
  of(param: string): Refusal {
    return new Refusal({ ...this.fault, param });
  }
}

export const refusal = (status: Fault["status"], ...said: Coded) =>
  new Refusal({ status, ...noticeOf(message(...said)) });

/** What to tell the client. An unexpected error is a bug, and goes to the log alone. */
export function faultOf(error: unknown): Fault {
  if (error instanceof Refusal) return error.fault;
  const data = errorData(error);
  if (data) return { status: 400, message: (error as Error).message, ...data, param: data.option };
  if (error instanceof Error && error.name === "AbortError") return refusal(409, "server.cancelled").fault;
  console.error(error);
  return refusal(500, "server.bug").fault;
}

/** In the shape of OpenAI's errors, which its clients know how to show. */
export const errorBody = ({ status, param, ...notice }: Fault) => ({
  error: { ...notice, type: TYPES[status], param: param ?? null },
});
