/** Calls about a few texts. Each takes one thread, since the server has a worker for every core. */
import { keywordsOfEach } from "../../keywords/keywords.ts";
import { summarizeEach, summarizeTogether } from "../../summary/summarize.ts";
import { idOf } from "../../text/document.ts";
import { jsonBytes, parseBody } from "../api/parse.ts";
import { keywordsRequest, summariesRequest } from "../api/requests.ts";
import type { KeywordsResponse, SummariesResponse } from "../api/responses.ts";
import { type Call, serverEncoder } from "./encoder.ts";

export async function findKeywords({ body }: Call) {
  const { documents, ...options } = parseBody(keywordsRequest, body);
  const found: KeywordsResponse["documents"] = [];
  for await (const { document, keywords } of keywordsOfEach(documents, { ...options, threads: 1 }))
    found.push({ id: idOf(document, found.length), keywords });
  return jsonBytes({ documents: found });
}

export async function findSummaries({ body, encoder: source }: Call) {
  const { documents, together, encoder, ...rest } = parseBody(summariesRequest, body);
  const options = {
    ...rest,
    encoder: encoder === "server" ? await serverEncoder(source) : encoder,
    threads: 1,
  };
  const found: SummariesResponse["documents"] = documents.map((each, at) => ({
    id: idOf(each, at),
    sentences: [],
  }));
  if (together) {
    for (const { document, id: _, ...sentence } of await summarizeTogether(documents, options))
      found[document].sentences.push(sentence);
  } else {
    let at = 0;
    for await (const { sentences } of summarizeEach(documents, options)) found[at++].sentences = sentences;
  }
  return jsonBytes({ documents: found });
}

export const findingKeywords = { module: import.meta.url, run: findKeywords };
export const findingSummaries = { module: import.meta.url, run: findSummaries };
