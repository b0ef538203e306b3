import type { HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import { lazy } from "../core/lazy.ts";
import { VERSION } from "../core/version.ts";
import { readBundle } from "../report/html.ts";
import { JOB_ROUTES } from "./api/job-routes.ts";
import { openApiOf } from "./api/openapi.ts";
import { healthResponse } from "./api/responses.ts";
import type { Route, Services } from "./api/route.ts";
import { TEXT_ROUTES } from "./api/text-routes.ts";
import { UPLOAD_ROUTES } from "./api/upload-routes.ts";
import { type Access, checkSite, checkToken, SAFETY_HEADERS } from "./guards.ts";
import { errorBody, faultOf, refusal } from "./refusal.ts";

const HEALTH: Route = {
  name: "checkHealth",
  method: "get",
  path: "/health",
  summary: "Whether the server is up. It needs no token",
  gives: healthResponse,
  handle: (exchange) => exchange.json({ status: "ok", version: VERSION }),
};

const ROUTES = [HEALTH, ...TEXT_ROUTES, ...UPLOAD_ROUTES, ...JOB_ROUTES];

const PAGE = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>wenmai 文脉</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="main.css">
<script type="module" src="main.js"></script>
</head>
<body><noscript>wenmai needs JavaScript. 文脉需要 JavaScript。</noscript></body>
</html>
`;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="6" fill="#b93a2b"/><text x="16" y="24" fill="#fff" font-family="serif" font-size="22" font-weight="700" text-anchor="middle">脉</text></svg>`;

/** What anyone may fetch: nothing in it comes from a user. */
const FILES = {
  "/": ["text/html", () => PAGE],
  "/icon.svg": ["image/svg+xml", () => ICON],
  "/main.js": ["text/javascript", lazy(() => readBundle("server/page/main.js"))],
  "/main.css": ["text/css", lazy(() => readBundle("server/page/main.css"))],
  "/openapi.json": ["application/json", lazy(() => JSON.stringify(openApiOf(ROUTES, VERSION), null, 2))],
} as const;

export function createApp(services: Services, { token, isOpen }: Access) {
  const app = new Hono<{ Bindings: HttpBindings }>();
  app.use(({ env: { incoming, outgoing } }, next) => {
    outgoing.setHeaders(SAFETY_HEADERS);
    checkSite(incoming, !isOpen);
    return next();
  });
  const guarded = isOpen ? ["/v1/uploads/*", "/v1/jobs/*"] : ["/v1/*"];
  for (const path of guarded)
    app.use(path, ({ env }, next) => {
      checkToken(env.incoming, token);
      return next();
    });
  app.use("/v1/*", (_, next) => services.intake.admit(next));

  for (const [path, [type, content]] of Object.entries(FILES))
    app.get(path, async (exchange) =>
      exchange.body(await content(), 200, { "Content-Type": `${type}; charset=utf-8` }),
    );
  for (const { method, path, handle } of ROUTES) app[method](path, (exchange) => handle(exchange, services));
  for (const path of new Set(ROUTES.map((route) => route.path))) {
    const allowed = ROUTES.flatMap((route) => (route.path === path ? route.method.toUpperCase() : [])).join(
      ", ",
    );
    app.all(path, (exchange) => {
      exchange.header("Allow", allowed);
      throw refusal(405, "server.wrongMethod", { allowed });
    });
  }

  app.notFound(() => {
    throw refusal(404, "server.noPath");
  });
  return app.onError((error, exchange) => {
    const fault = faultOf(error);
    if (fault.status === 401) exchange.header("WWW-Authenticate", "Bearer");
    if (fault.status === 429) exchange.header("Retry-After", "1");
    return exchange.json(errorBody(fault), fault.status);
  });
}
