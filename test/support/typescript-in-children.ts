// PDF and Parquet are decoded in another process, which in a test of the source must load TypeScript too.
process.env.NODE_OPTIONS = `--import=${new URL("./register-typescript.js", import.meta.url)}`;
