import { assignTopics } from "../../topics/assign/assign.ts";
import type { TopicModel } from "../../topics/model.ts";
import { loadTopics } from "../../topics/storage/load.ts";
import { jsonBytes, parseBody } from "../api/parse.ts";
import { assignRequest } from "../api/requests.ts";
import { withoutDownloads } from "./offline.ts";

const MODELS_HELD = 4;

/** By folder, the last used last. A revision's folder never changes. */
const models = new Map<string, Promise<TopicModel>>();

function modelIn(folder: string): Promise<TopicModel> {
  const model = models.get(folder) ?? withoutDownloads(folder).then((options) => loadTopics(folder, options));
  model.catch(() => models.delete(folder));
  models.delete(folder);
  models.set(folder, model);
  for (const old of [...models.keys()].slice(0, -MODELS_HELD)) models.delete(old);
  return model;
}

/** Loads a model as the server starts, so that a faulty one is refused then. */
export async function start(folder: string): Promise<void> {
  await modelIn(folder);
}

export async function assign({ body, folder }: { body: Uint8Array; folder: string }) {
  const { documents } = parseBody(assignRequest, body);
  const model = await modelIn(folder);
  return jsonBytes({ topics: model.topics, documents: await assignTopics(model, documents) });
}

export const startingModel = { module: import.meta.url, run: start };
export const assigning = { module: import.meta.url, run: assign };
