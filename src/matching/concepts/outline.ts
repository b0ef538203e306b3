import { topIndices } from "../../core/arrays.ts";
import { rankTerms } from "../../keywords/word-graph.ts";
import { sentences as splitSentences } from "../../text/sentences/sentences.ts";
import { type Article, USE } from "../articles/article.ts";
import { nameAround, type Stretch, spanOf } from "../articles/phrases.ts";
import { KIND, type Place } from "../articles/terms.ts";

export interface Keyword {
  readonly term: number;
  readonly text: string;
  readonly isName: boolean;
}

/** What the concept graph needs of an article besides its terms. */
export interface Outline {
  readonly sentences: readonly (Place & Stretch)[];
  /** Each term's TextRank; an average word has 1. */
  readonly ranks: Float64Array;
  readonly keywords: readonly Keyword[];
}

const MOST_NAMES = 8;
const MOST_WORDS = 8;

const outlines = new WeakMap<Article, Outline>();

/** It is made only once it is needed, since it costs more than reading the article did. */
export function outlineOf(article: Article): Outline {
  const outline = outlines.get(article) ?? newOutline(article);
  outlines.set(article, outline);
  return outline;
}

function newOutline(article: Article): Outline {
  const { text, tokens, starts, terms } = article;
  let next = 0;
  const sentences = splitSentences(text).map(({ start, end }) => {
    const from = next;
    while (next < tokens.length && starts[next] < end) next++;
    return { start, end, from, to: next };
  });
  const ranks = rankTerms(
    tokens.map((term) => (terms.kinds[term] <= KIND.name ? term : -1)),
    terms.keys.length,
    tokens.map((term) => terms.rarities[term]),
  );
  return { sentences, ranks, keywords: chooseKeywords(article, ranks) };
}

/** The names and the other words of highest TextRank and rarity. A name of several words goes by the best of them. */
function chooseKeywords(article: Article, ranks: Float64Array): Keyword[] {
  const { terms, tokens, uses } = article;
  const merits = uses.map((use, term) => (use === USE.none ? 0 : ranks[term] * terms.rarities[term]));
  const chosen: Keyword[] = [];
  const room = { [KIND.name]: MOST_NAMES, [KIND.word]: MOST_WORDS };
  for (const term of topIndices(merits, 4 * (MOST_NAMES + MOST_WORDS))) {
    if (merits[term] === 0 || room[terms.kinds[term]] === 0) continue;
    const run = nameAround(article, terms.firsts[term]);
    if (chosen.some((other) => tokens.slice(run.from, run.to).includes(other.term))) continue;
    chosen.push({ term, text: spanOf(article, run).text, isName: uses[term] === USE.name });
    room[terms.kinds[term]]--;
  }
  return chosen;
}
