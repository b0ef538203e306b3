// Turns documents with keywords into examples for the model of src/keywords/phrases.
import { tokenize } from "../dist/index.js";
import { readPassage } from "../dist/keywords/passage.js";
import { CueReader } from "../dist/keywords/phrases/cues.js";
import { wordsAround } from "../dist/keywords/phrases/model.js";
import { Roles } from "../dist/keywords/phrases/roles.js";
import { demandOf, EVERY_RUN, phraseRuns } from "../dist/keywords/phrases/runs.js";

const keyOf = (words) => words.map(({ term }) => term).join("");

/** An example for each candidate of a record. */
export function examplesOf(record, weight) {
  // Some papers' last keyword runs on into its English translation.
  const wanted = new Set(
    record.keywords.map((keyword) =>
      keyOf(tokenize(keyword.replace(/(?<=\p{sc=Han})[A-Za-z][ -~]{7,}$/u, ""))),
    ),
  );
  const passage = readPassage(record, {});
  const roles = new Roles(passage);
  const candidates = phraseRuns(passage, roles, demandOf(passage));
  const reader = new CueReader(passage, roles, ({ entry }) => entry?.rarity ?? 0, candidates);
  return candidates.map((candidate) => {
    const [first] = candidate.positions;
    return {
      document: record,
      cues: Float32Array.from(reader.read(candidate)),
      terms: wordsAround(passage, candidate).map((at) => passage.words[at]?.term),
      label: Number(wanted.has(keyOf(passage.words.slice(first, first + candidate.length)))),
      weight,
    };
  });
}

/** A news article, with the noun phrases of its highlights for keywords. */
export function withHighlightPhrases({ text, summaries: [highlights] }) {
  const passage = readPassage({ title: "", text: highlights.replaceAll("\n", ". ") }, {});
  const roles = new Roles(passage);
  const classAt = (at) => roles.at(at).wordClass;
  const goesOn = (at, joint) => passage.words[joint]?.followsOn && /noun|name|adjective/.test(classAt(at));
  const keywords = phraseRuns(passage, roles, EVERY_RUN).flatMap(({ positions: [first], length }) => {
    const end = first + length;
    const isWhole = /noun|name/.test(classAt(end - 1)) && !goesOn(first - 1, first) && !goesOn(end, end);
    return isWhole && classAt(first) !== "verb"
      ? [passage.text.slice(passage.words[first].start, passage.words[end - 1].end)]
      : [];
  });
  return { title: "", text, keywords };
}
