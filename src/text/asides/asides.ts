import { lazy } from "../../core/lazy.ts";
import type { TextOptions } from "../options.ts";
import { CREDITS } from "./credits.ts";
import { Cues } from "./cues.ts";
import { MACHINE } from "./machine.ts";
import { isPlaceholder } from "./placeholders.ts";
import { REPLIES } from "./replies.ts";
import { type AsideKind, NOTHING } from "./rule.ts";
import { segmentsOf } from "./segments.ts";
import { SIGNATURES } from "./signatures.ts";
import { SOCIAL } from "./social.ts";

/** A stretch of a text that is not content. */
export interface Aside {
  readonly start: number;
  end: number;
  readonly kind: AsideKind;
}

const RULES = [...REPLIES, ...SIGNATURES, ...SOCIAL, ...MACHINE, ...CREDITS];
const cues = lazy(() => new Cues(RULES.map((rule) => rule.cues)));

/** These are guesses about the rest of a text. Where there is no rest, they are what the writer had to say. */
const NEED_A_BODY: readonly AsideKind[] = ["quote", "recurring"];

const hashSets = new WeakMap<readonly number[], ReadonlySet<number>>();

/** The stretches of a text that no job reads, in order and apart. */
export function asidesOf(text: string, { keepBoilerplate, learned }: TextOptions = {}): readonly Aside[] {
  if (keepBoilerplate) return NOTHING;
  const found: Aside[] = [];
  for (let rule = 0, cued = cues().foundIn(text); cued !== 0; rule++, cued >>>= 1) {
    const { kind, find } = RULES[rule];
    if (cued & 1) for (const [start, end] of find(text)) found.push({ start, end, kind });
  }
  if (learned?.boilerplate?.length) {
    const hashes = hashSets.get(learned.boilerplate) ?? new Set(learned.boilerplate);
    hashSets.set(learned.boilerplate, hashes);
    for (const { start, end, hash } of segmentsOf(blankOut(text, merged(found))))
      if (hashes.has(hash)) found.push({ start, end, kind: "recurring" });
  }
  if (found.length === 0) return NOTHING;
  const all = merged(found);
  return hasBody(text, all) ? all : merged(found.filter(({ kind }) => !NEED_A_BODY.includes(kind)));
}

/** A text without what is set aside, for an encoder that reads whole texts. A placeholder has no content. */
export function contentOf(text: string, options: TextOptions = {}): string {
  if (isNonAnswer(text, options)) return "";
  const asides = asidesOf(text, options);
  if (asides.length === 0) return text;
  return partsBetween(text, asides)
    .map((part) => part.trim())
    .filter(Boolean)
    .join(" ");
}

export const isNonAnswer = (text: string, { keepBoilerplate }: TextOptions) =>
  !keepBoilerplate && isPlaceholder(text);

/** The text with line breaks in place of its asides, so that no offset moves. */
export function blankOut(text: string, asides: readonly Aside[]): string {
  if (asides.length === 0) return text;
  const blanks = asides.map(({ start, end }) => "\n".repeat(end - start));
  return partsBetween(text, asides)
    .map((part, at) => part + (blanks[at] ?? ""))
    .join("");
}

function partsBetween(text: string, asides: readonly Aside[]): string[] {
  return [...asides, undefined].map((aside, at) => text.slice(at > 0 ? asides[at - 1].end : 0, aside?.start));
}

function hasBody(text: string, asides: readonly Aside[]): boolean {
  return partsBetween(text, asides).some((part) => /\p{L}/u.test(part));
}

function merged(asides: Aside[]): Aside[] {
  const all: Aside[] = [];
  for (const aside of asides.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = all.at(-1);
    if (last && aside.start < last.end) last.end = Math.max(last.end, aside.end);
    else all.push({ ...aside });
  }
  return all;
}
