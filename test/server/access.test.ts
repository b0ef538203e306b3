import { statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { workspace } from "../support/cli.ts";
import { rawCall, refusal, serverStarter } from "./support.ts";

const TOKEN = "correct-horse-battery";
const { folder, wenmai } = workspace();
const start = serverStarter();
let [open, guarded] = [];

beforeAll(async () => {
  [open, guarded] = await Promise.all([
    start(join(folder, "a")),
    start(join(folder, "b"), [], { WENMAI_TOKEN: TOKEN }),
  ]);
}, 60_000);

const statusWith = async (server, headers) => (await rawCall(`${server.url}/v1/jobs`, { headers })).status;

test("by default it listens on loopback, and keeps its jobs from other accounts", () => {
  expect(open.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  if (process.platform !== "win32") expect(statSync(join(folder, "a", "jobs")).mode & 0o077).toBe(0);
});

test.each([
  [{ Host: "localhost:1" }, 200],
  [{ Host: "[::1]:1" }, 200],
  [{ Host: "localhost:1", Origin: "http://localhost:1" }, 200],
  [{ Host: "other.example" }, 403],
  [{ Host: "localhost.other.example" }, 403],
  [{ Host: "127.0.0.1.other.example:1" }, 403],
  [{ Host: "other.example", Origin: "http://other.example" }, 403],
  [{ Origin: "http://other.example" }, 403],
  [{ Host: "localhost:1", Origin: "http://localhost:2" }, 403],
  [{ Origin: "null" }, 403],
])("the headers %j get %i", async (headers, status) => {
  expect(await statusWith(open, headers)).toBe(status);
});

test("with a token, the API needs it, and the health check and the page do not", async () => {
  const Authorization = `Bearer ${TOKEN}`;
  expect(await guarded.call("/v1/jobs")).toMatchObject(refusal(401, /token/));
  expect(await guarded.call("/%761/jobs")).toMatchObject(refusal(401, /token/));
  expect(await statusWith(guarded, { Authorization: `${Authorization}x` })).toBe(401);
  expect(await statusWith(guarded, { Authorization, Host: "wenmai.example" })).toBe(200);
  expect(await statusWith(guarded, { Authorization, Origin: "http://other.example" })).toBe(403);
  expect((await guarded.call("/health")).status).toBe(200);
  const { status, headers } = await guarded.call("/");
  expect([status, headers.get("Content-Security-Policy")]).toEqual([
    200,
    expect.stringContaining("default-src 'self'"),
  ]);
});

test("what the server was not started with is refused, with the remedy", async () => {
  expect(await open.call("/v1/embeddings", { input: "a" })).toMatchObject(refusal(400, /--encoder/));
  expect(await open.call("/v1/assign", { documents: ["a"] })).toMatchObject(refusal(400, /--model/));
});

test.each([
  [() => ["--host", "0.0.0.0"], /needs a token/],
  [() => ["--token", "short"], /16 or more/],
  [() => ["--port", new URL(open.url).port], /--port \d+ is in use/],
  [() => ["--encoder", "lsa"], /train lsa/],
])("it does not start with flags %#", (flags, message) => {
  const { status, stderr } = wenmai(["serve", "--data", "c", ...flags()]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
