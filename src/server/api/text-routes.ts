import { refusal } from "../refusal.ts";
import { assigning } from "../work/assign.ts";
import { embedding, publicName } from "../work/embeddings.ts";
import { needEncoder } from "../work/encoder.ts";
import { groupingEvents, judgingPairs } from "../work/matching.ts";
import { findingKeywords, findingSummaries } from "../work/texts.ts";
import * as requests from "./requests.ts";
import * as responses from "./responses.ts";
import { type Route, relay } from "./route.ts";

/** The calls that are answered at once. */
export const TEXT_ROUTES: readonly Route[] = [
  {
    name: "findKeywords",
    method: "post",
    path: "/v1/keywords",
    summary: "Each document's keywords, best first",
    takes: requests.keywordsRequest,
    gives: responses.keywordsResponse,
    handle: (exchange, services) => relay(exchange, services, services.pools.texts, findingKeywords, {}),
  },
  {
    name: "summarize",
    method: "post",
    path: "/v1/summaries",
    summary: "Each document's key sentences, in their order",
    takes: requests.summariesRequest,
    gives: responses.summariesResponse,
    handle: (exchange, services) => relay(exchange, services, services.pools.texts, findingSummaries, {}),
  },
  {
    name: "match",
    method: "post",
    path: "/v1/match",
    summary: "Whether each pair of articles reports the same event or story, and the evidence",
    takes: requests.matchRequest,
    gives: responses.matchResponse,
    handle: (exchange, services) => relay(exchange, services, services.pools.texts, judgingPairs, {}),
  },
  {
    name: "findEvents",
    method: "post",
    path: "/v1/events",
    summary: "Group articles by the event or story that they report",
    takes: requests.eventsRequest,
    gives: responses.eventsResponse,
    handle: (exchange, services) => relay(exchange, services, services.pools.grouping, groupingEvents, {}),
  },
  {
    name: "embed",
    method: "post",
    path: "/v1/embeddings",
    summary: "Vectors from the encoder that `serve --encoder` names, in OpenAI's protocol",
    takes: requests.embeddingsRequest,
    gives: responses.embeddingsResponse,
    handle(exchange, services) {
      needEncoder(services.encoder);
      return relay(exchange, services, services.pools.encoding, embedding, {});
    },
  },
  {
    name: "listModels",
    method: "get",
    path: "/v1/models",
    summary: "The server's encoder, if it has one, in OpenAI's protocol",
    gives: responses.modelsResponse,
    handle(exchange, { encoder }) {
      const data = encoder
        ? [{ id: publicName(encoder), object: "model", created: 0, owned_by: "wenmai" }]
        : [];
      return exchange.json({ object: "list", data });
    },
  },
  {
    name: "assign",
    method: "post",
    path: "/v1/assign",
    summary: "Give documents the topics of the model that `serve --model` names",
    takes: requests.assignRequest,
    gives: responses.assignResponse,
    handle(exchange, services) {
      if (!services.model) throw refusal(400, "server.noModel");
      return relay(exchange, services, services.pools.assigning, assigning, { folder: services.model });
    },
  },
];
