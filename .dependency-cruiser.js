/** Imports point down this list only. Folders of one layer may use each other, but never in a cycle. */
const LAYERS = [
  ["cli", "server", "report", "queue"],
  ["topics", "keywords", "summary", "search", "matching", "training", "paraphrase"],
  ["encoders"],
  ["text", "graph", "cluster", "io", "models"],
  ["compute"],
  ["core"],
];

const folders = (names) => `^src/(${names.join("|")})/`;

export default {
  forbidden: [
    ...LAYERS.slice(1).map((layer, index) => ({
      name: "imports-point-down",
      severity: "error",
      from: { path: folders(layer) },
      to: { path: [folders(LAYERS.slice(0, index + 1).flat()), "^src/index"] },
    })),
    {
      name: "every-folder-has-a-layer",
      severity: "error",
      from: { pathNot: [folders(LAYERS.flat()), "^src/index"] },
      to: {},
    },
    {
      name: "only-compute-runs-tensors-and-threads",
      severity: "error",
      from: { pathNot: "^src/compute/" },
      to: { path: "node_modules/(onnx|piscina)|worker_threads" },
    },
    {
      name: "nothing-imports-the-command-line",
      severity: "error",
      from: { pathNot: "^src/cli/" },
      to: { path: "^src/cli/" },
    },
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    {
      name: "no-development-packages",
      severity: "error",
      from: {},
      to: { dependencyTypes: ["npm-dev", "npm-no-pkg"], dependencyTypesNot: ["npm"] },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default"],
    },
  },
};
