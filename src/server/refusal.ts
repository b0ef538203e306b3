import { InputError } from "../core/errors.ts";
import { OptionError } from "../core/options.ts";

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
export interface Fault {
  readonly status: keyof typeof TYPES;
  readonly message: string;
  /** The field at fault. */
  readonly param?: string;
}

/** A request that the server will not or cannot answer, with a message that is fit to show. */
export class Refusal extends Error implements Fault {
  readonly status: Fault["status"];
  readonly param: string | undefined;

  constructor(status: Fault["status"], message: string, param?: string) {
    super(message);
    this.status = status;
    this.param = param;
  }
}

/** What to tell the client. An unexpected error is a bug, and goes to the log alone. */
export function faultOf(error: unknown): Fault {
  if (error instanceof Refusal) return { status: error.status, message: error.message, param: error.param };
  if (error instanceof InputError)
    return {
      status: 400,
      message: error.message,
      param: error instanceof OptionError ? error.option : undefined,
    };
  if (error instanceof Error && error.name === "AbortError")
    return { status: 409, message: "The work was cancelled." };
  console.error(error);
  return { status: 500, message: "The server failed. Its log has the cause." };
}

/** In the shape of OpenAI's errors, which its clients know how to show. */
export const errorBody = ({ status, message, param }: Fault) => ({
  error: { message, type: TYPES[status], param: param ?? null },
});
