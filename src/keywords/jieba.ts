import { sum } from "../core/arrays.ts";
import type { TextOptions } from "../text/options.ts";
import { jiebaTags, simplifyInPlace } from "../text/words/chinese.ts";
import { Lexicon } from "../text/words/lexicon.ts";
import { termOf } from "../text/words/terms.ts";
import { type Keyword, keywordAt } from "./keyword.ts";
import type { JoinedText } from "./passage.ts";

interface TaggedWord {
  readonly word: string;
  readonly tag: string;
}

const TAGS = new Set(["ns", "n", "vn", "v"]);
const WINDOW = 5;
const SWEEPS = 10;
const DAMPING = 0.85;

/** The keywords of `jieba.analyse.textrank`, from jieba's own tokens. The user's terms count as nouns. */
export function jiebaKeywords(joined: JoinedText, top: number, options: TextOptions): Keyword[] {
  const text = simplifyInPlace(joined.text);
  const tokens: (TaggedWord & { start: number; end: number })[] = [];
  const addOwn = (from: number, to: number) => {
    let start = from;
    for (const { word, tag } of jiebaTags(text.slice(from, to))) {
      tokens.push({ word, tag, start, end: start + word.length });
      start += word.length;
    }
  };
  for (const [start, end] of Lexicon.for(options).analyzer.dictionary.find(text)) {
    addOwn(tokens.at(-1)?.end ?? 0, start);
    tokens.push({ word: termOf(text.slice(start, end)), tag: "n", start, end });
  }
  addOwn(tokens.at(-1)?.end ?? 0, text.length);

  const best = jiebaRanking(withoutStopWords(tokens, new Set(options.stopWords?.map(termOf)))).slice(0, top);
  const places = new Map(best.map(([word]): [string, [number, number][]] => [word, []]));
  for (const { word, start, end } of tokens) places.get(word)?.push([start, end]);
  return best.map(([word, score]) => keywordAt(joined, places.get(word) ?? [], score));
}

/** Takes the tags off each token, or run of a few, that the user listed. */
function withoutStopWords(
  tokens: readonly TaggedWord[],
  stopWords: ReadonlySet<string>,
): readonly TaggedWord[] {
  const kept = [...tokens];
  for (let first = 0; first < tokens.length && stopWords.size > 0; first++) {
    for (let last = first, run = ""; last < Math.min(tokens.length, first + WINDOW); last++) {
      run += tokens[last].word;
      if (stopWords.has(run)) kept.fill({ word: "", tag: "" }, first, last + 1);
    }
  }
  return kept;
}

/** jieba's variant of TextRank, quirks included: loops count twice, and ten sweeps update in place in word order. */
export function jiebaRanking(tokens: readonly TaggedWord[]): [string, number][] {
  const isKept = tokens.map(({ word, tag }) => TAGS.has(tag) && word.trim().length > 1);
  const vertices = new Map<string, Vertex>();
  const vertexOf = (word: string) => {
    const vertex = vertices.get(word) ?? { word, links: [], score: 0 };
    vertices.set(word, vertex);
    return vertex;
  };
  for (const [i, { word }] of tokens.entries()) {
    for (let j = i + 1; isKept[i] && j < i + WINDOW; j++) {
      if (!isKept[j]) continue;
      const [a, b] = [vertexOf(word), vertexOf(tokens[j].word)];
      a.links.push(b);
      b.links.push(a);
    }
  }

  const all = [...vertices.values()];
  for (const vertex of all) vertex.score = 1 / all.length;
  const inWordOrder = all.toSorted((a, b) => (a.word < b.word ? -1 : 1));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const vertex of inWordOrder) {
      vertex.score =
        1 - DAMPING + DAMPING * sum(vertex.links.map(({ score, links }) => score / links.length));
    }
  }
  all.sort((a, b) => b.score - a.score);
  const floor = (all.at(-1)?.score ?? 0) / 10;
  return all.map(({ word, score }) => [word, (score - floor) / (all[0].score - floor)]);
}

interface Vertex {
  readonly word: string;
  /** A neighbour for each time that they occur together. */
  readonly links: Vertex[];
  score: number;
}
