import { expect, test } from "vitest";
import { pdf, typeset } from "../io/pdf-file.ts";
import { BIN, workspace } from "../support/cli.ts";
import { background, until } from "../support/processes.ts";

const { folder, write } = workspace();
const { start } = background();
const file = write("a.pdf", pdf([typeset("The rocket reached its orbit.")]));

test("a PDF is read under node --watch", async () => {
  const env = { ...process.env, WENMAI_CACHE: folder };
  const { output, kill } = start(process.execPath, ["--watch", BIN, "keywords", file], { cwd: folder, env });
  await until(() => /(Completed|Failed) running/.test(output.stdout));
  await kill("SIGTERM");
  expect(output.stdout).toContain("rocket");
});
