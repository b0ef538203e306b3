const TOKEN = "wenmai.token";

/** The server's refusal, or with status 0 its silence. */
export class Failure extends Error {
  readonly status: number;

  constructor(status: number, message = "") {
    super(message);
    this.status = status;
  }
}

interface Sending {
  readonly method?: string;
  readonly body?: object;
  readonly signal?: AbortSignal;
}

/** Kept for this tab alone, and never in a cookie, which the browser would send on behalf of other sites. */
export const keepToken = (token: string) => sessionStorage.setItem(TOKEN, token);

export async function request(path: string, { body, signal, method = body ? "POST" : "GET" }: Sending = {}) {
  const token = sessionStorage.getItem(TOKEN);
  const isJson = body !== undefined && !(body instanceof FormData);
  const response = await fetch(`v1/${path}`, {
    method,
    signal,
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(isJson && { "Content-Type": "application/json" }),
    },
  }).catch(() => Promise.reject(signal?.reason ?? new Failure(0)));
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Failure(response.status, error?.message ?? response.statusText);
}

export async function call<Answer>(path: string, sending?: Sending): Promise<Answer> {
  return (await request(path, sending)).json();
}

/** The name of the server's encoder, if it has one. */
export async function encoderName(): Promise<string | undefined> {
  return (await call<{ data: { id: string }[] }>("models")).data[0]?.id;
}

/** Rejects if the signal aborts meanwhile, which ends a loop of polling. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
