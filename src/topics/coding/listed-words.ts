/** A text that has one of a code's listed words gets that code, whatever else the scorer thinks. */
import { argmax } from "../../core/arrays.ts";
import type { RunOptions } from "../../core/run.ts";
import { contentOf } from "../../text/asides/asides.ts";
import { hasHan } from "../../text/characters.ts";
import { simplify } from "../../text/words/chinese.ts";
import type { Evidence } from "../assign/evidence.ts";
import { cosinesTo, score, type Verdicts } from "../assign/scorer.ts";
import type { TopicModel } from "../model.ts";

type Listing = Pick<TopicModel, "codebook" | "owners" | "textOptions">;

const LETTER = "[\\p{L}\\p{N}]";
const ENDINGS = "(?:e|e?s|ed|ing|ly|y|ies|ied)?";

function fold(text: string): string {
  const narrow = text.normalize("NFKC").replaceAll("’", "'").toLowerCase();
  return hasHan(narrow) ? simplify(narrow) : narrow;
}

/** Finds a word or phrase whole, in any of its regular forms. A final * stands for any ending. */
function patternOf(listed: string): string {
  const words = fold(listed)
    .trim()
    .split(/[\s-]+/)
    .map((word) => {
      const stem = word.replace(/(?<=[a-z]{3})(?:ies|(?<!s)s|e|y)$/, "").replace(/\*$/, "");
      const escaped = stem.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");
      if (word.endsWith("*")) return `${escaped}\\p{L}*`;
      // A stem that has lost its e or y is not whole without an ending: "care" is not "car".
      const ending = /[ey]$|ies$/.test(word) && stem !== word ? ENDINGS.slice(0, -1) : ENDINGS;
      return /[a-z]{3}$/.test(word)
        ? escaped + (/e$/.test(word) ? ending.replace("e?s", "es") : ending)
        : escaped;
    });
  const edge = (check: string) => `(?${check}[${LETTER}--\\p{sc=Han}])`;
  const [first, last] = [listed.trim()[0], listed.trim().at(-1) ?? ""];
  return (hasHan(first) ? "" : edge("<!")) + words.join("[\\s\\-]*") + (hasHan(last) ? "" : edge("!"));
}

/** The texts that have listed words, each with the codes whose words it has most of. */
export function listedIn({ codebook = [], owners, textOptions }: Listing, texts: readonly string[]) {
  const patterns = codebook.flatMap(({ words }, code) => {
    const alternatives = words.filter((word) => /[^\s*-]/.test(word)).map(patternOf);
    return owners[code] >= 0 && alternatives.length > 0
      ? { code, pattern: new RegExp(alternatives.join("|"), "gv") }
      : [];
  });
  const found = new Map<number, number[]>();
  for (const [row, text] of patterns.length > 0 ? texts.entries() : []) {
    const content = fold(contentOf(text, textOptions));
    const counts = patterns.map(({ pattern }) => content.match(pattern)?.length ?? 0);
    const most = Math.max(...counts);
    if (most > 0)
      found.set(
        row,
        patterns.flatMap(({ code }, at) => (counts[at] === most ? code : [])),
      );
  }
  return found;
}

/** The scorer's verdicts, kept to the codes of any listed words. */
export async function scoreHonouringWords(
  model: Listing & Pick<TopicModel, "profiles">,
  texts: readonly string[],
  evidence: Evidence,
  run: RunOptions,
): Promise<Verdicts> {
  const { profiles, confidences } = await score(model, evidence, run);
  for (const [row, codes] of listedIn(model, texts)) {
    if (codes.some((code) => model.owners[code] === model.owners[profiles[row]])) continue;
    const cosines = codes.length > 1 ? cosinesTo(model.profiles, evidence, row) : [];
    profiles[row] = codes[argmax(codes.map((code) => cosines[code] ?? 0))];
    // The word and the rest of the text disagree, which is worth a person's look.
    confidences[row] = (1 - confidences[row] / 2) / (1 + codes.length);
  }
  return { profiles, confidences };
}
