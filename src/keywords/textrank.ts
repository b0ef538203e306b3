import { range, sum, topIndices } from "../core/arrays.ts";
import { pageRank } from "../graph/pagerank.ts";
import { sentences } from "../text/sentences/sentences.ts";
import { tagEnglish } from "../text/words/english.ts";
import type { WordClass } from "../text/words/word-class.ts";
import { Candidates, type Scored } from "./candidates.ts";
import type { KeywordSettings } from "./options.ts";
import type { Passage } from "./passage.ts";

const NOUNS: readonly WordClass[] = ["noun", "name", "nounOrVerb"];
const KEPT_CLASSES: Record<NonNullable<KeywordSettings["tags"]>, readonly WordClass[] | undefined> = {
  nouns: NOUNS,
  "nouns-adjectives": [...NOUNS, "adjective"],
  "nouns-verbs": [...NOUNS, "verb"],
  all: undefined,
};

/** TextRank as Mihalcea and Tarau (2004) describe it, except that no link or phrase crosses a sentence's end. */
export function rankByTextRank(passage: Passage, settings: KeywordSettings): Scored[] {
  const { words } = passage;
  const kept = keptWords(passage, KEPT_CLASSES[settings.tags ?? "nouns-adjectives"]);
  const vertexOf = new Map<number, number>();
  for (const at of kept.flat())
    if (!vertexOf.has(words[at].vertex)) vertexOf.set(words[at].vertex, vertexOf.size);
  const vertexAt = (at: number) => vertexOf.get(words[at].vertex) as number;
  const graph = linkWords(kept, vertexAt, vertexOf.size, settings);
  const { scores } = pageRank(graph, { teleport: "classic", tolerance: 1e-6 });

  const candidates = new Candidates(passage);
  const { merge = "runs" } = settings;
  const best = new Set(topIndices(scores, Math.ceil(scores.length / 3)));
  const isBest = (at: number) => best.has(vertexAt(at));
  for (const sentence of kept) {
    const marked = merge === "adjacent" ? sentence.filter(isBest) : sentence;
    for (let first = 0, end = 1; first < marked.length; end++) {
      if (merge !== "none" && marked[end] === marked[end - 1] + 1 && words[marked[end]].followsOn) continue;
      if (merge === "none" || marked.slice(first, end).some(isBest))
        candidates.add(marked[first], marked[end - 1] + 1);
      first = end;
    }
  }
  return candidates.all.map((candidate) => ({
    candidate,
    score: sum(range(candidate.length).map((offset) => scores[vertexAt(candidate.positions[0] + offset)])),
  }));
}

/** For each sentence, the positions of its content words that pass the tag filter. */
function keptWords({ text, words }: Passage, classes: readonly WordClass[] | undefined): number[][] {
  let next = 0;
  return sentences(text).map(({ end }) => {
    const positions: number[] = [];
    while (next < words.length && words[next].start < end) positions.push(next++);
    const content = positions.filter((at) => words[at].entry);
    if (!classes) return content;
    const needsTagger = content.some((at) => !words[at].entry?.isChinese);
    const tags = needsTagger
      ? tagEnglish(positions.map((at) => text.slice(words[at].start, words[at].end)))
      : [];
    return content.filter((at) => {
      const { entry } = words[at];
      return classes.includes(
        entry?.isChinese || entry?.wordClass === "name" ? entry.wordClass : tags[at - positions[0]],
      );
    });
  });
}

function linkWords(
  kept: readonly number[][],
  vertexAt: (at: number) => number,
  vertices: number,
  settings: KeywordSettings,
) {
  const { window = 2, windowOver = "all", direction = "none", weighted = false } = settings;
  const links = new Map<number, number>();
  for (const sentence of kept) {
    const distance = (i: number, j: number) => (windowOver === "all" ? sentence[j] - sentence[i] : j - i);
    for (let i = 0; i < sentence.length; i++) {
      for (let j = i + 1; j < sentence.length && distance(i, j) < window; j++) {
        const [earlier, later] = [vertexAt(sentence[i]), vertexAt(sentence[j])];
        if (earlier === later) continue;
        const isReversed = direction === "backward" || (direction === "none" && earlier > later);
        const key = isReversed ? later * vertices + earlier : earlier * vertices + later;
        links.set(key, weighted ? (links.get(key) ?? 0) + 1 : 1);
      }
    }
  }
  return {
    vertices,
    sources: Array.from(links.keys(), (key) => Math.floor(key / vertices)),
    targets: Array.from(links.keys(), (key) => key % vertices),
    weights: [...links.values()],
    directed: direction !== "none",
  };
}
