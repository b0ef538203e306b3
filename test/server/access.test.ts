import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";
import { formOf, rawCall, refusal, serverStarter } from "./support.ts";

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

const statusWith = async (server, headers) => (await rawCall(`${server.url}/v1/models`, { headers })).status;
const anonymous = (server, path, body, method) => server.call(path, body, { headers: {}, method });

test("by default it listens on loopback, with a token that it keeps and prints", async () => {
  const token = readFileSync(join(folder, "a", "token"), "utf8");
  expect(open.address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=\w{48}$/);
  const again = await start(join(folder, "a"));
  expect([open, again].map(({ address }) => address.split("=")[1])).toEqual([token, token]);
  await again.stop();
});

test("by default, every call on uploads and jobs needs the token, and no other call does", async () => {
  const { paths } = (await open.call("/openapi.json")).body;
  for (const [path, methods] of Object.entries(paths))
    for (const method of Object.keys(methods)) {
      const { status } = await anonymous(open, path.replace("{id}", "0".repeat(24)), undefined, method);
      expect([path, status === 401]).toEqual([path, /uploads|jobs/.test(path)]);
    }
  expect(await anonymous(open, "/v1/%6Aobs")).toMatchObject(refusal(401, /token/));
});

test.runIf(process.platform !== "win32")(
  "no other account may read anything in the data folder",
  async () => {
    const upload = async () =>
      (await open.call("/v1/uploads", formOf([["a.txt", themedTexts(40).join("\n")]]))).body.id;
    await upload();
    const { id } = await open.until((await open.call("/v1/jobs", { upload: await upload() })).body.id, [
      "done",
    ]);
    for (const file of ["labelled.xlsx", "model.zip"]) await open.call(`/v1/jobs/${id}/${file}`);
    const paths = ["", ...readdirSync(join(folder, "a"), { recursive: true })];
    expect(paths.length).toBeGreaterThan(15);
    expect(paths.filter((path) => statSync(join(folder, "a", path)).mode & 0o077)).toEqual([]);
  },
);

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

test("with a token of the user's own, which is not printed, the whole API needs it, and the health check and the page do not", async () => {
  const Authorization = `Bearer ${TOKEN}`;
  expect(guarded.address).toBe(guarded.url);
  expect(await anonymous(guarded, "/v1/models")).toMatchObject(refusal(401, /token/));
  expect(await anonymous(guarded, "/%761/jobs")).toMatchObject(refusal(401, /token/));
  expect(await statusWith(guarded, { Authorization: `${Authorization}x` })).toBe(401);
  expect(await statusWith(guarded, { Authorization, Host: "wenmai.example" })).toBe(200);
  expect(await statusWith(guarded, { Authorization, Origin: "http://other.example" })).toBe(403);
  expect((await anonymous(guarded, "/health")).status).toBe(200);
  const { status, headers } = await anonymous(guarded, "/");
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
  [() => ["--token", "short"], /16 or more/],
  [() => ["--port", new URL(open.url).port], /--port \d+ is in use/],
  [() => ["--encoder", "lsa"], /train lsa/],
])("it does not start with flags %#", (flags, message) => {
  const { status, stderr } = wenmai(["serve", "--data", "c", ...flags()]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
