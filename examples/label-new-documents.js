// Usage: node label-new-documents.js OLD NEW
// Learns the topics of one file, saves them, and labels another file with them.
import { assignTopics, fitTopics, loadTopics, readDocuments, saveTopics } from "wenmai";

const [older, newer] = process.argv.slice(2);
await saveTopics(await fitTopics(await readDocuments(older)), "topics-model");

const model = await loadTopics("topics-model");
for (const { id, topic } of await assignTopics(model, await readDocuments(newer)))
  console.log(id, model.topics[topic]?.label ?? "(no topic)");
