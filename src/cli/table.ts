import stringWidth from "string-width";
import wrap from "wrap-ansi";
import { printable } from "./terminal.ts";

const GAP = "  ";
const DEFAULT_WIDTH = 120;
const NARROWEST = 12;

export interface Column {
  readonly heading: string;
  /** Numbers align right and take the width they need. Text columns share the rest in proportion to this. */
  readonly share?: number;
}

/** Lays rows out to fit the terminal, wrapping long text. A string in a row's place heads the rows after it. */
export function table(columns: readonly Column[], rows: readonly (string | (string | number)[])[]): string {
  const lines = [columns.map(({ heading }) => heading), ...rows].map((row) =>
    typeof row === "string" ? printable(row) : row.map((cell) => printable(String(cell))),
  );
  const cells = lines.filter((row) => typeof row !== "string");
  const widths = columns.map((_, at) =>
    cells.reduce((widest, row) => Math.max(widest, stringWidth(row[at])), 0),
  );

  let room = (process.stdout.columns || DEFAULT_WIDTH) - GAP.length * (columns.length - 1);
  let shares = 0;
  for (const [at, { share }] of columns.entries()) {
    if (share) shares += share;
    else room -= widths[at];
  }
  for (const [at, { share }] of columns.entries()) {
    if (!share) continue;
    widths[at] = Math.min(widths[at], Math.max(NARROWEST, Math.floor((room * share) / shares)));
    room -= widths[at];
    shares -= share;
  }

  const layOut = (row: string[]) => {
    const wrapped = row.map((cell, at) => wrap(cell, widths[at], { hard: true }).split("\n"));
    return Array.from({ length: Math.max(...wrapped.map((lines) => lines.length)) }, (_, line) => {
      const padded = wrapped.map(({ [line]: text = "" }, at) => {
        const padding = " ".repeat(Math.max(0, widths[at] - stringWidth(text)));
        return columns[at].share ? text + padding : padding + text;
      });
      return `${padded.join(GAP).trimEnd()}\n`;
    });
  };
  return lines.flatMap((row) => (typeof row === "string" ? `\n${row}\n` : layOut(row))).join("");
}

/** A heading, then each paragraph indented and, on a terminal, wrapped. */
export function section(heading: string, paragraphs: readonly string[]): string {
  const width = (process.stdout.columns || Infinity) - GAP.length;
  const lines = paragraphs
    .map(printable)
    .flatMap((text) => (width === Infinity ? text : wrap(text, width, { hard: true }).split("\n")));
  return `${[printable(heading).trim(), ...lines.map((line) => GAP + line)].join("\n")}\n\n`;
}
