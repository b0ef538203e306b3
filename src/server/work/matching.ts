import { findEvents, matchPairs } from "../../matching/index.ts";
import type { PairMatch } from "../../matching/result.ts";
import { jsonBytes, parseBody } from "../api/parse.ts";
import { eventsRequest, matchRequest } from "../api/requests.ts";
import type { Notice } from "../api/responses.ts";
import { collectInto, notesOf } from "../notices.ts";
import type { Call } from "./encoder.ts";

export async function judgePairs({ body }: Call) {
  const { pairs, ...options } = parseBody(matchRequest, body);
  const [found, notes]: [PairMatch[], Notice[]] = [[], []];
  for await (const { pair: _, ...result } of matchPairs(pairs, {
    ...options,
    threads: 1,
    onNote: collectInto(notes),
  }))
    found.push(result);
  return jsonBytes({ pairs: found, ...notesOf(notes) });
}

export async function groupEvents({ body }: Call) {
  const { documents, ...options } = parseBody(eventsRequest, body);
  return jsonBytes(await findEvents(documents, options));
}

export const judgingPairs = { module: import.meta.url, run: judgePairs };
export const groupingEvents = { module: import.meta.url, run: groupEvents };
