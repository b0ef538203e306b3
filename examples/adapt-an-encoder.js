// Usage: node adapt-an-encoder.js FILE QUERY [MODEL]
// Adapts a transformer to a file's own sentences, and searches the file with it. A hub model is downloaded.
import { loadEncoder, readDocuments, search, trainSimcse } from "wenmai";

const [file, query, start = "distilbert/distilbert-base-uncased"] = process.argv.slice(2);
const documents = await readDocuments(file);
const texts = documents.map(({ text }) => text);
await trainSimcse(texts, { encoder: start, out: "adapted", onNote: console.error });

const encoder = await loadEncoder("./adapted");
for (const { id, score } of await search(documents, query, { encoder, top: 3 }))
  console.log(id, score.toFixed(3));
