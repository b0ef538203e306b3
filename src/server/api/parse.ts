import type { z } from "zod";
import { reasonOf } from "../../io/messages.ts";
import { LIMITS } from "../limits.ts";
import { Refusal } from "../refusal.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** A body as its schema has it. The message of a refusal names the field, however deep it lies. */
export function parseBody<Schema extends z.ZodObject>(
  schema: Schema,
  body: Uint8Array,
  mostItems: number = LIMITS.callItems,
): z.output<Schema> {
  const value = jsonOf(body);
  for (const [name, list] of Object.entries(value)) {
    if (Array.isArray(list) && list.length > mostItems)
      throw new Refusal(413, `"${name}" has ${list.length} items, and the limit is ${mostItems}.`, name);
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;

  const issue =
    result.error.issues.find(({ code }) => code === "unrecognized_keys") ?? result.error.issues[0];
  const path = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0]] : issue.path;
  const field = reasonOf(path.join(".").slice(0, 100));
  const refusal = (problem: string) => new Refusal(400, `"${field}" ${problem}.`, field);
  if (issue.code === "unrecognized_keys")
    throw refusal(
      `is not known here${issue.path.length > 0 ? "" : `. Choose from: ${Object.keys(schema.shape).join(", ")}`}`,
    );
  if (!Object.hasOwn(value, path[0])) throw refusal("is needed");
  throw refusal(`is not valid: ${issue.message.replace(/^(?:Invalid \w+|Too \w+): /, "")}`);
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
