import { z } from "zod";
import { LIMITS } from "../../core/limits.ts";
import { reasonOf } from "../../io/messages.ts";
import { refusal } from "../refusal.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** A body as its schema has it. The message of a refusal names the field, however deep it lies. */
export function parseBody<Schema extends z.ZodObject>(
  schema: Schema,
  body: Uint8Array,
  mostItems: number = LIMITS.callItems,
): z.output<Schema> {
  const value = jsonOf(body);
  for (const [name, field] of Object.entries(value)) {
    if (!Object.hasOwn(schema.shape, name)) throw unknownField([name], Object.keys(schema.shape));
    if (Array.isArray(field) && field.length > mostItems)
      throw refusal(413, "server.tooManyItems", { field: name, items: field.length, most: mostItems }).of(
        name,
      );
  }
  if (z.validate(schema, value)) return schema.parse(value);

  const issue = firstIssue(schema, value);
  if (issue.code === "unrecognized_keys") throw unknownField([...issue.path, issue.keys[0]]);
  const field = fieldName(issue.path);
  if (!Object.hasOwn(value, issue.path[0])) throw refusal(400, "server.neededField", { field }).of(field);
  const reason = issue.message.replace(/^(?:Invalid \w+|Too \w+): /, "");
  throw refusal(400, "server.invalidField", { field, reason }).of(field);
}

/** Goes down to the first wrong part. Parsing would describe every one, and a long list of them overflows the stack. */
function firstIssue(schema: z.core.$ZodType, value: unknown, path: PropertyKey[] = []): z.core.$ZodIssue {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodReadonly)
    return firstIssue(schema.unwrap(), value, path);
  if (schema instanceof z.ZodArray && Array.isArray(value)) {
    const at = value.findIndex((item) => !z.validate(schema.element, item));
    if (at >= 0) return firstIssue(schema.element, value[at], [...path, at]);
  }
  if (schema instanceof z.ZodObject && isObject(value)) {
    const name = Object.keys(schema.shape).find((key) => !z.validate(schema.shape[key], value[key]));
    if (name) return firstIssue(schema.shape[name], value[name], [...path, name]);
  }
  const [issue] = z.safeParse(schema, value).error?.issues ?? [];
  return { ...issue, path: [...path, ...issue.path] };
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const fieldName = (path: readonly PropertyKey[]) => reasonOf(path.join(".").slice(0, 100));

const unknownField = (path: readonly PropertyKey[], known?: string[]) =>
  refusal(400, "server.unknownField", { field: fieldName(path), known }).of(fieldName(path));

function jsonOf(body: Uint8Array): Record<string, unknown> {
  let value: unknown;
  try {
    value = body.length === 0 ? {} : JSON.parse(utf8.decode(body));
  } catch (error) {
    throw refusal(400, "server.notJson", { reason: reasonOf(error) });
  }
  if (isObject(value)) return value;
  throw refusal(400, "server.notObject");
}

/** Made in the worker, so that the server has only to pass it on. */
export const jsonBytes = (value: unknown): Uint8Array<ArrayBuffer> => Buffer.from(JSON.stringify(value));
