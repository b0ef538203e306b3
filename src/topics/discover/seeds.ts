import { agglomerate, cutTree } from "../../cluster/agglomerate.ts";
import { argmax, commonest, labelSizes, numberBySize, range } from "../../core/arrays.ts";
import { OptionError } from "../../core/options.ts";
import { Analyzer, CONTENT } from "../../text/analyzer.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import type { Evidence } from "../assign/evidence.ts";
import type { TopicSettings } from "../options.ts";
import { clusterVectors } from "./cluster-vectors.ts";
import { type Assignment, refine } from "./refine.ts";

/** A topic already is a seed's if this share of its documents speak of the seed. */
const OWNED_SHARE = 0.4;
const ROUNDS = 6;

/**
 * Gives each list of seed words a topic of its own. The documents that speak most of a list anchor its topic, and
 * stay there while the others settle around them.
 */
export async function followSeeds(
  corpus: Corpus,
  all: Evidence,
  found: Assignment,
  seeds: readonly (readonly string[])[],
  settings: TopicSettings,
): Promise<Assignment> {
  const strengths = seeds.map((words) => strengthsOf(corpus, settings, words));
  return clusterVectors(corpus.texts, all, settings, async (evidence, rows) => {
    const spoken = rows.map((row) => {
      const each = strengths.map((strength) => strength[row]);
      return Math.max(...each) > 0 ? argmax(each) : -1;
    });
    let labels: Int32Array = Int32Array.from(rows, (row) => found.labels[row]);
    const usualSize = Math.ceil(rows.length / (labelSizes(labels).length + seeds.length));
    const anchors = seeds.map((words, seed) => {
      const speakers = range(rows.length).filter((at) => spoken[at] === seed);
      if (speakers.length === 0)
        throw new OptionError(
          "seedWords",
          `has a list that no document is mainly about: ${words.join(", ")}.`,
        );
      speakers.sort((a, b) => strengths[seed][rows[b]] - strengths[seed][rows[a]]);
      // A passing mention anchors nothing.
      const least = 0.7 * strengths[seed][rows[speakers[speakers.length >> 1]]];
      return speakers.filter((at) => strengths[seed][rows[at]] >= least).slice(0, usualSize);
    });

    // A topic that a seed would only duplicate is dissolved, for the seed's to take its documents.
    const sizes = labelSizes(labels);
    const owned = anchors.map((members, seed) => {
      const [home = -1] = commonest(members.map((at) => labels[at]));
      const speakers = spoken.filter((other, at) => other === seed && labels[at] === home).length;
      return speakers >= OWNED_SHARE * sizes[home] ? home : -1;
    });
    labels = labels.map((label) => (owned.includes(label) ? -1 : label));
    for (const at of anchors.flat()) labels[at] = -1;
    labels = numberBySize(labels);
    const room = (settings.topics ?? Infinity) - seeds.length;
    if (room < labelSizes(labels).length) {
      labels =
        room > 0 ? cutTree(labels, await agglomerate(evidence.vectors, labels), room) : labels.fill(-1);
    }

    const pinned = new Int32Array(rows.length).fill(-1);
    const first = labelSizes(labels).length;
    for (const [seed, members] of anchors.entries())
      for (const at of members) labels[at] = pinned[at] = first + seed;
    const settled = await refine({ ...evidence, pinned }, labels, ROUNDS, settings);
    return { labels: settled.labels, confidences: await settled.confidences() };
  });
}

/** How much each document speaks of some words: their count, against the root of its length. */
function strengthsOf(corpus: Corpus, settings: TopicSettings, words: readonly string[]): Float32Array {
  const analyzer = new Analyzer(settings);
  const ids = new Map(corpus.terms.map((term, id) => [term, id]));
  const phrases = words.map((word) => {
    const { terms, kinds } = analyzer.analyze(word);
    return Array.from(
      terms.filter((_, at) => kinds[at] === CONTENT),
      (term) => ids.get(analyzer.terms[term]),
    );
  });
  const { offsets, tokens } = corpus;
  return new Float32Array(corpus.texts.length).map((_, text) => {
    let count = 0;
    for (let at = offsets[text]; at < offsets[text + 1]; at++) {
      for (const phrase of phrases) {
        if (
          phrase[0] === tokens[at] &&
          at + phrase.length <= offsets[text + 1] &&
          phrase.every((term, i) => tokens[at + i] === term)
        )
          count++;
      }
    }
    return count / Math.sqrt(offsets[text + 1] - offsets[text] + 1);
  });
}
