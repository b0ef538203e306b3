import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 60_000,
    // Worker threads load kernels from the TypeScript source, which Node 20 cannot do unaided.
    execArgv: ["--import", new URL("./test/support/register-typescript.js", import.meta.url).href],
  },
});
