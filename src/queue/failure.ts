/** Why a batch failed. BullMQ keeps only an error's text, so a worker writes JSON there. */
import { hostname } from "node:os";
import { z } from "zod";
import { errorData } from "../core/error-data.ts";
import { InputError } from "../core/errors.ts";
import { printable } from "../core/messages/format.ts";
import type { Message } from "../core/messages/wording.ts";
import { causeOf } from "./connection.ts";

const messageSchema = z.object({ code: z.string(), params: z.record(z.string(), z.unknown()) });
const failureSchema = z.object({ host: z.string(), reason: z.union([z.string(), messageSchema]) });

export const reasonFor = (error: unknown): Message | string => errorData(error) ?? causeOf(error);

export const failureText = (error: unknown) => JSON.stringify({ host: hostname(), reason: reasonFor(error) });

/** `ids` lists the batch's documents. */
export function failureFrom(text: string, ids?: string): InputError {
  try {
    return new InputError("queue.batchFailed", { ...failureSchema.parse(JSON.parse(text)), ids });
  } catch {
    // The text is BullMQ's own, or that of another version of wenmai.
    return new InputError("queue.abandoned", { reason: printable(text), ids });
  }
}
