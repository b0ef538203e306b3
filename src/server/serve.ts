import { once } from "node:events";
import { chmod, mkdir } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { availableParallelism, homedir } from "node:os";
import { join, resolve } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { errorFrom } from "../core/error-data.ts";
import { InputError } from "../core/errors.ts";
import { OptionError } from "../core/options.ts";
import { notify, type RunOptions } from "../core/run.ts";
import { refuseTransformerOptions } from "../encoders/load.ts";
import { sourceSchema } from "../encoders/options.ts";
import { errorCode, fileError, reasonOf } from "../io/messages.ts";
import { llmOf, PASSAGES_SHOWN } from "../topics/name/namer/options.ts";
import type { Services } from "./api/route.ts";
import { createApp } from "./app.ts";
import { Drafts } from "./drafts.ts";
import { isLoopback } from "./guards.ts";
import { Intake } from "./intake.ts";
import { Jobs } from "./jobs.ts";
import type { ServeSettings } from "./options.ts";
import { ProcessPool } from "./processes/pool.ts";
import { Refusal } from "./refusal.ts";
import { checkGivenToken, keptToken } from "./token.ts";
import { startingModel } from "./work/assign.ts";
import { startingEncoder } from "./work/encoder.ts";

/** Each worker holds its own dictionaries. */
const MOST_TEXT_WORKERS = 8;
/** How long answers that are under way may take once the server is told to stop. */
const GRACE_MS = 10_000;
/** Longer than most clients and proxies keep a connection, so that it is not closed just as they use it. */
const KEEP_ALIVE_MS = 75_000;
const SWEEP_MS = 60_000;

interface Run extends Pick<RunOptions, "onProgress" | "onNote"> {
  readonly signal: AbortSignal;
  onReady(about: { url: string; data: string }): void;
}

/** Serves the web app and the API until the signal aborts, and then lets the answers under way go out. */
export async function serve(settings: ServeSettings, run: Run): Promise<void> {
  const { host, token: chosen, data: given } = settings;
  if (chosen !== undefined) checkGivenToken(chosen);
  const chat = llmOf(settings);
  const llm = chat && { url: chat.url, model: chat.model };
  if (llm) notify(run, "namer.sending", { ...llm, passages: PASSAGES_SHOWN });
  const data = resolve(
    given ?? join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "wenmai"),
  );
  const [draftFolder, jobFolder] = [await privateFolder(data, "drafts"), await privateFolder(data, "jobs")];
  const access = { token: chosen ?? (await keptToken(data)), isOpen: !chosen && isLoopback(host) };
  // Each kind of work has its own pool, so that none waits behind a longer kind.
  const pools = {
    texts: new ProcessPool({ size: Math.min(availableParallelism(), MOST_TEXT_WORKERS), keepsOne: true }),
    // A transformer has threads of its own. The second worker lets queries pass a bulk request.
    encoding: new ProcessPool({ size: 2, keepsOne: true }),
    grouping: new ProcessPool(),
    assigning: new ProcessPool({ keepsOne: true }),
    reading: new ProcessPool({ idleSeconds: 120 }),
    fitting: new ProcessPool(),
    editing: new ProcessPool(),
  };
  const [drafts, jobs] = [new Drafts(draftFolder), new Jobs(jobFolder, pools, llm)];
  const sweeping = setInterval(() => drafts.sweep().catch(console.error), SWEEP_MS);
  try {
    const services = {
      intake: new Intake(),
      pools,
      drafts,
      jobs,
      llm,
      ...(await loadModels(settings, pools, run)),
    };
    // From here on, what this process and its children write is a user's data. A downloaded model is not.
    process.umask(0o077);
    const server = createServer(
      { keepAliveTimeout: KEEP_ALIVE_MS },
      getRequestListener(createApp(services, access).fetch),
    );
    // A token that the user chose may be meant to stay out of logs.
    const query = chosen ? "" : `/?${new URLSearchParams({ token: access.token })}`;
    run.onReady({ url: (await listen(server, settings)) + query, data });
    if (!run.signal.aborted) await once(run.signal, "abort");
    await Promise.all([drain(server), jobs.interrupt()]);
    // A request that was under way may have added one.
    await jobs.interrupt();
  } finally {
    clearInterval(sweeping);
    await Promise.all(Object.values(pools).map((pool) => pool.close()));
  }
}

/** Jobs hold users' documents, so other accounts may not read them. */
async function privateFolder(data: string, name: string): Promise<string> {
  const path = join(data, name);
  await mkdir(path, { recursive: true, mode: 0o700 })
    .then(() => chmod(path, 0o700))
    .catch((error) => Promise.reject(fileError(error, "write", path)));
  return path;
}

async function loadModels(
  settings: ServeSettings,
  pools: Services["pools"],
  { signal, onProgress, onNote }: Run,
) {
  const { encoder: name } = settings;
  const model = settings.model && resolve(settings.model);
  const how = { signal, onProgress };
  if (!name) refuseTransformerOptions(settings);
  try {
    if (model) await pools.assigning.run(startingModel, model, how);
    const encoder = name
      ? await pools.encoding.run(startingEncoder, sourceSchema.parse({ ...settings, name }), how)
      : undefined;
    if (encoder?.encoderModel)
      notify({ onNote }, "modelServer.sendingTexts", { url: encoder.name, model: encoder.encoderModel });
    else if (encoder) notify({ onNote }, "server.usingEncoder", { name: encoder.name });
    return { model, encoder };
  } catch (error) {
    throw error instanceof Refusal ? errorFrom(error.fault) : error;
  }
}

async function listen(server: Server, { host, port }: ServeSettings): Promise<string> {
  try {
    await once(server.listen(port, host.replace(/^\[(.*)\]$/, "$1")), "listening");
  } catch (error) {
    if (errorCode(error) === "EADDRINUSE") throw new OptionError("port", "server.portInUse", { port });
    throw new InputError("server.cannotListen", { host, port, reason: reasonOf(error) });
  }
  const { address, family, port: taken } = server.address() as AddressInfo;
  const isAny = address === "0.0.0.0" || address === "::";
  return `http://${isAny ? "localhost" : family === "IPv6" ? `[${address}]` : address}:${taken}`;
}

async function drain(server: Server): Promise<void> {
  const impatience = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  // A connection that is kept alive would otherwise stay open after its last answer.
  const reaping = setInterval(() => server.closeIdleConnections(), 50);
  server.prependListener("request", (_, response) => response.setHeader("Connection", "close"));
  await once(server.close(), "close");
  clearTimeout(impatience);
  clearInterval(reaping);
}
