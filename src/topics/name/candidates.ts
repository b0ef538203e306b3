import type { Corpus } from "../../text/corpus/corpus.ts";
import { CONJUNCTION, LINK } from "./function-words.ts";
import type { Occurrence } from "./phrases.ts";
import type { Usage } from "./usage.ts";

const MOST_WORDS = 3;
const LONGEST_LINK = 20;

export interface Mention extends Occurrence {
  /** Whether no other content word touches it, so that it is not cut out of a longer phrase. */
  readonly isWhole: boolean;
}

/** Some words, with each place where a topic's texts put them together, in any order and inflection. */
export interface Candidate {
  readonly stems: readonly number[];
  readonly mentions: Mention[];
}

/** Every word and short phrase of a topic's sample that is made of the wanted stems. */
export function candidatesOf(usage: Usage, topic: number, wanted: ReadonlySet<number>): Candidate[] {
  const { corpus } = usage;
  const { starts, ends } = corpus;
  const found = new Map<number | string, Candidate>();
  for (const text of usage.samples[topic].rows) {
    const [start, end] = [corpus.offsets[text], usage.endOf(text)];
    const touchesNext = (token: number) =>
      token >= start &&
      token + 1 < end &&
      starts[token + 1] - ends[token] <= 1 &&
      isLinked(corpus, text, token);
    for (let first = start; first < end; first++) {
      if (!wanted.has(usage.stemAt(first))) continue;
      const startsFreely = !touchesNext(first - 1);
      const stems: number[] = [];
      for (let last = first; last < Math.min(end, first + MOST_WORDS); last++) {
        const stem = usage.stemAt(last);
        if (last > first && !(wanted.has(stem) && !stems.includes(stem) && isLinked(corpus, text, last - 1)))
          break;
        // "And" joins two words, but among more it mostly joins two clauses.
        if (stems.length > 1 && CONJUNCTION.test(corpus.texts[text].slice(ends[first], starts[last]))) break;
        stems.push(stem);
        const key = last === first ? stem : stems.toSorted((a, b) => a - b).join();
        const mention = { text, first, last, isWhole: startsFreely && !touchesNext(last) };
        if (!found.get(key)?.mentions.push(mention))
          found.set(key, { stems: [...stems], mentions: [mention] });
      }
    }
  }
  return [...found.values()];
}

/** Whether a token and the next can stand in one name. */
function isLinked({ texts, starts, ends }: Corpus, text: number, token: number): boolean {
  const [written, from, to] = [texts[text], ends[token], starts[token + 1]];
  if (from === to) return true;
  // Between Chinese words, a space parts clauses.
  if (to === from + 1 && written[from] === " ") return written[from - 1] < "\u3400" || written[to] < "\u3400";
  return to - from <= LONGEST_LINK && LINK.test(written.slice(from, to));
}
