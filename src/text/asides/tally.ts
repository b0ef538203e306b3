import { notify, type RunOptions } from "../../core/run.ts";
import type { TextOptions } from "../options.ts";
import { type Aside, asidesOf, isNonAnswer } from "./asides.ts";
import type { AsideKind } from "./rule.ts";

/** In how many texts each kind of thing was set aside. */
export type Tally = Partial<Record<AsideKind | "placeholder", number>>;

export function countAsides(tally: Tally, asides: readonly Aside[]): void {
  if (asides.length === 0) return;
  for (const kind of new Set(asides.map((aside) => aside.kind))) tally[kind] = (tally[kind] ?? 0) + 1;
}

export function addUp(tallies: readonly Tally[]): Tally {
  const total: Record<string, number> = {};
  for (const tally of tallies)
    for (const [kind, count] of Object.entries(tally)) total[kind] = (total[kind] ?? 0) + count;
  return total;
}

/** Tells the caller what was set aside, if anything was. */
export function noteTally({ placeholder, ...counts }: Tally, run: RunOptions): void {
  if (Object.keys(counts).length > 0) notify(run, "text.setAside", { counts });
  if (placeholder) notify(run, "text.placeholders", { count: placeholder });
}

/** Says what a job that holds all its texts sets aside in them. */
export function noteAsides(texts: readonly string[], options: TextOptions & RunOptions): void {
  if (!options.onNote) return;
  const tally: Tally = { placeholder: texts.filter((text) => isNonAnswer(text, options)).length };
  for (const text of texts) countAsides(tally, asidesOf(text, options));
  noteTally(tally, options);
}
