import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { checkTexts, OptionError } from "../core/options.ts";
import { notify } from "../core/run.ts";
import { sentences } from "../text/sentences/sentences.ts";
import { checkEnough } from "./budget.ts";
import { type FineTuningSettings, pairSchema, type TextPair } from "./options.ts";

const hasWords = (text: string) => /\p{L}/u.test(text);
const needlessLine = () => new OptionError("minScore", "training.needsScores");

/** Each distinct sentence of some texts, paired with itself. */
export function sentencePairs(texts: readonly string[], minScore?: number): TextPair[] {
  checkTexts(texts);
  if (minScore !== undefined) throw needlessLine();
  const distinct = new Set(texts.flatMap((text) => sentences(text).map((sentence) => sentence.text)));
  const worded = [...distinct].filter(hasWords);
  checkEnough(worded.length, "sentences");
  return worded.map((text) => ({ a: text, b: text }));
}

/** The distinct pairs whose two texts mean the same. */
export function positivePairs(
  given: readonly TextPair[],
  { minScore, onNote }: FineTuningSettings,
): TextPair[] {
  const { data: pairs, error } = z.array(pairSchema).safeParse(given);
  if (error) throw new InputError("training.notPairs", { place: error.issues[0].path.join(".") });
  const written = pairs.filter(({ a, b }) => a.trim() && b.trim());
  if (written.length < pairs.length)
    notify({ onNote }, "training.blankPairs", { count: pairs.length - written.length });

  const scores = written.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  if (scores.length === 0 && minScore !== undefined) throw needlessLine();
  if (scores.length > 0 && scores.length < written.length)
    notify({ onNote }, "training.unscoredPairs", { count: written.length - scores.length });
  const highest = scores[scores.length - 1];
  const least = minScore ?? highest - (highest - scores[0]) / 5;
  if (minScore === undefined && highest <= 0) throw new InputError("training.noPositives");
  const alike =
    scores.length === 0 ? written : written.filter(({ score }) => score !== undefined && score >= least);
  if (alike.length < scores.length)
    notify({ onNote }, "training.alikePairs", {
      count: alike.length,
      total: scores.length,
      least: +least.toPrecision(6),
    });

  const distinct = new Map(alike.map((pair) => [JSON.stringify([pair.a, pair.b, pair.negative]), pair]));
  checkEnough(distinct.size, "pairs");
  // A column of labels or ids has few different words.
  for (const side of ["a", "b"] as const)
    checkEnough(new Set(alike.map((pair) => pair[side]).filter(hasWords)).size, "sides");
  return [...distinct.values()];
}
