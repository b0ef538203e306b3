import { expect, test } from "vitest";
import { pdf, typeset } from "../io/pdf-file.ts";
import { BIN, workspace } from "../support/cli.ts";
import { background, until } from "../support/processes.ts";

const { folder, write } = workspace();
const { start, wenmai } = background();
const file = write("a.pdf", pdf([typeset("The rocket reached its orbit.")]));

test("a PDF is read under node --watch", async () => {
  const env = { ...process.env, WENMAI_CACHE: folder };
  const { output, kill } = start(process.execPath, ["--watch", BIN, "keywords", file], { cwd: folder, env });
  await until(() => /(Completed|Failed) running/.test(output.stdout));
  await kill("SIGTERM");
  expect(output.stdout).toContain("rocket");
});

test("a PDF is read when NODE_OPTIONS imports modules of the caller's folder", async () => {
  write("slow.mjs", "await new Promise((resolve) => setTimeout(resolve, 100));");
  write("next.mjs", "");
  const NODE_OPTIONS = "--import ./slow.mjs --import ./next.mjs";
  expect((await wenmai(folder, ["keywords", file], { NODE_OPTIONS }).ended).stdout).toContain("rocket");
});
