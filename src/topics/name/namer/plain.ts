/** A document may talk a model into any reply, so a reply counts only if it is short plain text. */
import type { GivenName } from "./options.ts";

const LONGEST = { name: 60, description: 300 };
/** Markup, a link, an address, the start of a formula, or a character that steers a terminal or the writing direction. */
const NOT_PLAIN = /[<>{}`\\]|\]\(|:\/\/|\bwww\.|\w@\w|^[=+@-]|(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}]/iu;
const WRAPPED = /^(["'“‘「《*]+)([^"“”「」《》*]+)["'”’」》*]+$/;

function plain(given: unknown, longest: number): string | undefined {
  if (typeof given !== "string" || given.length > 10 * longest) return undefined;
  const text = given.replace(/\s+/g, " ").trim().replace(WRAPPED, "$2").trim();
  return [...text].length <= longest && /\p{L}/u.test(text) && !NOT_PLAIN.test(text) ? text : undefined;
}

/** A description that is unfit is left out, and a name that is unfit spoils the reply. */
export function plainName(reply: unknown): GivenName | undefined {
  const given = typeof reply === "string" ? { name: reply } : Object(reply);
  const name = plain(given.name, LONGEST.name)?.replace(/(?<!\.\p{L})[.。]$/u, "");
  const description = plain(given.description, LONGEST.description);
  return name ? { name, ...(description && { description }) } : undefined;
}
