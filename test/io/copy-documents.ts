// Copies the documents in its arguments to standard output, for tests that need real pipes.
import { readDocuments } from "../../src/io/documents.ts";
import { writeRows } from "../../src/io/writers/output.ts";

const documents = await readDocuments(process.argv.slice(2), { corpus: true });
await writeRows(
  documents.map(({ id, text }) => ({ id, text })),
  "jsonl",
);
