import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "offline",
          include: ["test/**/*.test.ts"],
          exclude: [
            "test/models/**",
            "test/browser/**",
            "test/queue/**",
            "test/quality/**",
            "test/office/**",
          ],
        },
      },
      // These drive the report in Chromium.
      {
        extends: true,
        test: { name: "browser", include: ["test/browser/**/*.test.ts"], hookTimeout: 60_000 },
      },
      // These open our workbooks in LibreOffice.
      { extends: true, test: { name: "office", include: ["test/office/**/*.test.ts"] } },
      // These start a Redis server and workers.
      { extends: true, test: { name: "queue", include: ["test/queue/**/*.test.ts"], hookTimeout: 60_000 } },
      // These hold the built package to floors on real data. Node loads it directly, which is much faster.
      {
        test: {
          name: "quality",
          include: ["test/quality/**/*.test.ts"],
          testTimeout: 300_000,
          server: { deps: { external: [/\/dist\//] } },
        },
      },
      // These download real models from the hub.
      {
        extends: true,
        test: { name: "models", include: ["test/models/**/*.test.ts"], testTimeout: 300_000 },
      },
    ],
    testTimeout: 60_000,
    setupFiles: ["test/support/eager-threads.js"],
    // Worker threads load kernels from the TypeScript source, which Node 20 cannot do unaided.
    execArgv: ["--import", new URL("./test/support/register-typescript.js", import.meta.url).href],
  },
});
