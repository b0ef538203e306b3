#!/usr/bin/env node
// npm links only a program that exists. Without this file, an unbuilt install would have no `wenmai`, and
// `npx wenmai` would look for one in the registry.
import { existsSync } from "node:fs";

const main = new URL("../dist/cli/main.js", import.meta.url);
if (existsSync(main)) await import(main);
else {
  console.error(
    "error: wenmai is not built, since npm ran with scripts off. In a clone of it, run " +
      "`npm ci && npm run prepare && npm pack`, and install that tarball, which needs no scripts.",
  );
  process.exitCode = 1;
}
