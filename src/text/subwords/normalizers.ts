import { InputError } from "../../core/errors.ts";
import { characterMap } from "./character-map.ts";
import { literalPattern, SPACE, trimEnd, trimStart } from "./patterns.ts";
import type { NormalizerStep } from "./schema.ts";

export type Normalizer = (text: string) => string;

const PRINTABLE_ASCII = /^[ -~]*$/;
const CONTROL = /[^\P{Cc}\t\n\r]|[\p{Cf}\p{Co}\ufffd]/gu;
const OTHER_SPACE = /[^\P{White_Space} ]/gu;
// The Rust library starts one range at U+2B920, where BERT's Python has U+2B820.
const CHINESE =
  /[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\u{20000}-\u{2a6df}\u{2a700}-\u{2b81f}\u{2b920}-\u{2ceaf}\u{2f800}-\u{2fa1f}]/gu;

export function createNormalizer(steps: readonly NormalizerStep[]): Normalizer {
  const normalizers = steps.map(createStep);
  return (text) => normalizers.reduce((result, normalize) => normalize(result), text);
}

function createStep(step: NormalizerStep): Normalizer {
  switch (step.type) {
    case "BertNormalizer":
      return bertNormalizer(step);
    case "Precompiled":
      return step.precompiled_charsmap ? characterMap(step.precompiled_charsmap) : (text) => text;
    case "Lowercase":
      return lowercase;
    case "StripAccents":
      return (text) => text.replace(/\p{M}/gu, "");
    case "Strip":
      return (text) => {
        const rest = step.strip_left ? trimStart(text) : text;
        return step.strip_right ? trimEnd(rest) : rest;
      };
    case "Replace": {
      const pattern = compile(
        "String" in step.pattern ? literalPattern(step.pattern.String) : step.pattern.Regex,
      );
      return (text) => text.replace(pattern, () => step.content);
    }
    default:
      return (text) => toForm(text, step.type);
  }
}

function bertNormalizer(step: NormalizerStep & { type: "BertNormalizer" }): Normalizer {
  return (original) => {
    let text = original;
    if (PRINTABLE_ASCII.test(text)) return step.lowercase ? text.toLowerCase() : text;
    if (step.clean_text) text = text.replace(CONTROL, "").replace(OTHER_SPACE, " ");
    if (step.handle_chinese_chars) text = text.replace(CHINESE, " $& ");
    if (step.strip_accents ?? step.lowercase) text = toForm(text, "NFD").replace(/\p{Mn}/gu, "");
    return step.lowercase ? lowercase(text) : text;
  };
}

/** Sorting a run of combining marks is quadratic, so one longer than any script has is taken in pieces. */
function toForm(text: string, form: string): string {
  return text
    .split(/(\p{M}{64})/u)
    .map((piece) => piece.normalize(form))
    .join("");
}

/** Character by character, so a final Σ does not become ς. */
function lowercase(text: string): string {
  return text.replaceAll("Σ", "σ").toLowerCase();
}

/** Patterns are in Oniguruma's dialect, where classes cover all of Unicode. Those that we cannot match are refused. */
function compile(source: string): RegExp {
  const classes: Record<string, string> = { s: SPACE, S: "\\P{White_Space}", d: "\\p{Nd}", D: "\\P{Nd}" };
  try {
    const translated = source.replace(/\\(.)/gsu, (escaped, letter: string) => {
      if ("wWbB".includes(letter)) throw new SyntaxError(escaped);
      return classes[letter] ?? escaped;
    });
    return new RegExp(translated, "gmu");
  } catch {
    throw new InputError("text.tokenizerPattern", { pattern: source });
  }
}
