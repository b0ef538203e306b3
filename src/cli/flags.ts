import { type Command, Option } from "commander";
import { z } from "zod";
import { flagOf } from "../core/messages/wording.ts";

export type Flags = Record<string, unknown>;

/** An optional flag whose value --help calls `title`. */
export const textFlag = (title: string, description: string) =>
  z.string().min(1).optional().meta({ title, description });

/** The same for a flag that may be repeated. */
export const listFlag = (title: string, description: string) =>
  z.array(z.string().min(1)).optional().meta({ title, description });

/** Gives a command a flag for each described option of a schema. The schema, not the flag, checks the value. */
export function addFlags(command: Command, heading: string, schema: z.ZodObject): void {
  for (const [name, field] of Object.entries<z.ZodType>(schema.shape)) {
    if (field.description) command.addOption(toFlag(name, field, field.description).helpGroup(heading));
  }
}

/** The flags that belong to a schema. */
export function flagsFor(schema: z.ZodObject, flags: Flags): Flags {
  const isDescribed = (name: string) =>
    (schema.shape[name] as z.ZodType | undefined)?.description !== undefined;
  return Object.fromEntries(Object.entries(flags).filter(([name]) => isDescribed(name)));
}

function toFlag(name: string, field: z.ZodType, description: string): Option {
  const flag = flagOf(name);
  const type = field instanceof z.ZodDefault || field instanceof z.ZodOptional ? field.unwrap() : field;
  const fallback = field instanceof z.ZodDefault ? field.def.defaultValue : undefined;
  if (type instanceof z.ZodBoolean)
    return new Option(fallback ? flag.replace("--", "--no-") : flag, description);

  const help = fallback === undefined ? description : `${description} (default: ${fallback})`;
  if (type instanceof z.ZodEnum) {
    return new Option(`${flag} <name>`, `${type.options.join(" | ")}: ${help}`).argParser((text) =>
      text.toLowerCase(),
    );
  }
  if (type instanceof z.ZodNumber) {
    return new Option(`${flag} <n>`, help).argParser((text) =>
      /\d/.test(text) && !Number.isNaN(+text) ? +text : text,
    );
  }
  const usage = `${flag} <${field.meta()?.title ?? "value"}>`;
  if (!(type instanceof z.ZodArray)) return new Option(usage, help);
  return new Option(usage, `${help}; may be repeated`).argParser((text, earlier: string[] = []) => [
    ...earlier,
    text,
  ]);
}
