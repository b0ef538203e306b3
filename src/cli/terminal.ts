/** Control characters in users' text must not drive the terminal. */
export function printable(text: string): string {
  return text.replace(/\s+/g, " ").replace(/\p{Cc}/gu, "\ufffd");
}

/** Writes a line to standard error. */
export function tell(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}
