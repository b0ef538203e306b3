/**
 * What coordinators and workers agree on. A BullMQ job is only a ticket. Texts, models and results travel as bytes
 * under two keys of the run's own, which expire, so that a coordinator that dies leaves none of them on the server.
 */
import { z } from "zod";

export const QUEUE = "wenmai";

/** How long a run's keys outlive its coordinator. */
export const KEEP_SECONDS = 300;

/** Every worker sets this key each second, so it expires soon after the last of them ends. */
export const HEARTBEAT = { key: "wenmai:heartbeat", everyMs: 1000, lifeMs: 3000 };

/** BullMQ's own check prints a warning about eviction for each connection. The coordinator tells of real losses. */
export const QUIET = { skipVersionCheck: true };

export const ticketSchema = z.object({
  version: z.string(),
  run: z.uuid(),
  batch: z.int(),
  kernel: z.string(),
  /** The digest of the model that belongs in the task. */
  model: z.hex().optional(),
});

export type Ticket = z.output<typeof ticketSchema>;

/** A hash of the tasks in flight, by number, and of the models, by digest. */
export const inputsKey = (run: string) => `wenmai:${run}:inputs`;
/** A list of results, each after its batch's number. */
export const resultsKey = (run: string) => `wenmai:${run}:results`;

const NUMBER_BYTES = 8;

export function packResult(batch: number, result: Uint8Array): Buffer {
  const number = Buffer.alloc(NUMBER_BYTES);
  number.writeDoubleLE(batch);
  return Buffer.concat([number, result]);
}

export const unpackResult = (packed: Buffer) => ({
  batch: packed.readDoubleLE(),
  result: packed.subarray(NUMBER_BYTES),
});
