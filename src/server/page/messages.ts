import { Failure } from "./client.ts";
import { REWORDINGS } from "./rewordings.ts";
import type { AppStrings } from "./strings.ts";

/** A message of the server's in the page's language, if it is a usual one, and with fields in place of flags. */
export function reword({ tag, options, roles }: AppStrings, message: string): string {
  const fields: Record<string, string> = {
    "--text-field": roles.text,
    "--title-field": roles.title,
    "--date-field": roles.date,
    "--date-order": options.dateOrder,
    "--sheet": options.sheet,
    "--encoding": options.encoding,
    "--delimiter": options.delimiter,
    "--no-header": options.header,
    "--lines": options.lines,
  };
  const [pattern = /^/, zh = "", en = "$&"] = REWORDINGS.find(([known]) => known.test(message)) ?? [];
  return message
    .replace(pattern, tag === "en" ? en : zh)
    .replace(/--[a-z-]+/g, (flag) => (fields[flag] ? `“${fields[flag]}”` : flag));
}

export function explain(text: AppStrings, error: unknown): string {
  if (error instanceof Failure && error.status === 0) return text.unreachable;
  if (error instanceof Failure && error.status === 404) return text.missing;
  return reword(text, error instanceof Error ? error.message : String(error));
}
