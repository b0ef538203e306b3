import type { z } from "zod";
import { reasonOf } from "../../io/messages.ts";
import { LIMITS } from "../limits.ts";
import { Refusal } from "../refusal.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true });
/** Without it zod describes every wrong item of a list, and millions of them overflow its stack. */
const FIRST_ISSUE: object = { abortEarly: true };

/** A body as its schema has it. The message of a refusal names the field, however deep it lies. */
export function parseBody<Schema extends z.ZodObject>(
  schema: Schema,
  body: Uint8Array,
  mostItems: number = LIMITS.callItems,
): z.output<Schema> {
  const value = jsonOf(body);
  for (const [name, field] of Object.entries(value)) {
    if (!Object.hasOwn(schema.shape, name))
      throw refusal([name], `is not known here. Choose from: ${Object.keys(schema.shape).join(", ")}`);
    if (Array.isArray(field) && field.length > mostItems)
      throw new Refusal(413, `"${name}" has ${field.length} items, and the limit is ${mostItems}.`, name);
  }
  const result = schema.safeParse(value, FIRST_ISSUE);
  if (result.success) return result.data;

  const [issue] = result.error.issues;
  if (issue.code === "unrecognized_keys") throw refusal([...issue.path, issue.keys[0]], "is not known here");
  if (!Object.hasOwn(value, issue.path[0])) throw refusal(issue.path, "is needed");
  throw refusal(issue.path, `is not valid: ${issue.message.replace(/^(?:Invalid \w+|Too \w+): /, "")}`);
}

function refusal(path: readonly PropertyKey[], problem: string): Refusal {
  const field = reasonOf(path.join(".").slice(0, 100));
  return new Refusal(400, `"${field}" ${problem}.`, field);
}

function jsonOf(body: Uint8Array): object {
  let value: unknown;
  try {
    value = body.length === 0 ? {} : JSON.parse(utf8.decode(body));
  } catch (error) {
    throw new Refusal(400, `The body must be JSON in UTF-8 (${reasonOf(error)}).`);
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  throw new Refusal(400, "The body must be a JSON object.");
}

/** Made in the helper, so that the server has only to pass it on. */
export const jsonBytes = (value: unknown): Uint8Array<ArrayBuffer> => Buffer.from(JSON.stringify(value));
