/** How values stand in the sentences of every language. */

export const grouped = (count: number) => count.toLocaleString("en");

export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}

/** A name taken from a file, quoted and kept short enough for a message. */
export const quoted = (name: string) => `"${printable(name).replace(/(?<=^.{80}).+/u, "…")}"`;

export function quotedList(names: readonly string[], most = 30): string {
  return names.slice(0, most).map(quoted).join(", ") + (names.length > most ? ` … (${names.length})` : "");
}
