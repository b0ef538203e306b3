import { ENGLISH } from "../../core/messages/en/index.ts";
import { flagOf, wordIn } from "../../core/messages/wording.ts";
import { CHINESE } from "../../core/messages/zh/index.ts";
import type { Notice } from "../api/responses.ts";
import { Failure } from "./client.ts";
import type { AppStrings } from "./strings.ts";

/** An error or a note in the page's language, with the page's fields in place of flags. */
export function word(text: AppStrings, notice: Notice): string {
  const table = text.tag === "en" ? ENGLISH : CHINESE;
  const labels: Record<string, string> = { ...text.roles, ...text.options, noHeader: text.noHeader };
  const name = (option: string) => (labels[option] ? `“${labels[option]}”` : flagOf(option));
  try {
    const sentence = wordIn(table, notice, name);
    return notice.option ? text.aboutOption(name(notice.option), sentence) : sentence;
  } catch {
    // Another release saved it, under a code that this one lacks.
    return wordIn(table, { code: "server.uncoded", params: { text: notice.message } });
  }
}

export function explain(text: AppStrings, error: unknown): string {
  if (!(error instanceof Failure)) return error instanceof Error ? error.message : String(error);
  if (error.status === 401) return text.tokenNeeded;
  if (error.status === 404) return text.missing;
  return error.notice ? word(text, error.notice) : text.unreachable;
}
