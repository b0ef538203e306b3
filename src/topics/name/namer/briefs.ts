/** What a namer is shown of each topic. */
import { topIndices } from "../../../core/arrays.ts";
import { languageOf } from "../../../encoders/neural.ts";
import { contentOf } from "../../../text/asides/asides.ts";
import type { Corpus } from "../../../text/corpus/corpus.ts";
import type { TextOptions } from "../../../text/options.ts";
import type { ModelTopic } from "../../model.ts";
import { PASSAGES_SHOWN, type TopicToName } from "./options.ts";

const LONGEST_PASSAGE = 300;
const SIBLINGS_SHOWN = 15;

export interface Brief {
  readonly id: number;
  readonly shown: TopicToName;
}

/** The topics that are to be named, and the texts that they are about. */
export interface Unnamed {
  /** By a topic's id, the rows of its most typical texts. */
  readonly typical: ReadonlyMap<number, readonly number[]>;
  readonly corpus: Corpus;
  readonly textOptions: TextOptions;
}

export function briefsOf(
  topics: readonly ModelTopic[],
  { typical, corpus: { texts }, textOptions }: Unnamed,
): Brief[] {
  const language = languageOf(texts);
  return [...typical].map(([id, rows]) => ({
    id,
    shown: {
      label: topics[id].label,
      words: topics[id].words.map(({ text }) => text),
      passages: rows.slice(0, PASSAGES_SHOWN).map((row) => openingOf(contentOf(texts[row], textOptions))),
      siblings: siblingsOf(topics, id),
      language,
    },
  }));
}

function openingOf(text: string): string {
  const opening = text.slice(0, LONGEST_PASSAGE).replace(/\p{Cs}$/u, "");
  return opening.replace(/\s+/g, " ").trim() + (opening.length < text.length ? "…" : "");
}

/** Those that share the most words with it, and then the largest. */
function siblingsOf(topics: readonly ModelTopic[], id: number): string[] {
  const partsOf = ({ words }: ModelTopic) => words.flatMap(({ text }) => text.split(" "));
  const [own, others] = [new Set(partsOf(topics[id])), topics.toSpliced(id, 1)];
  const likeness = others.map(
    (other, at) => partsOf(other).filter((part) => own.has(part)).length - at / topics.length,
  );
  return topIndices(likeness, SIBLINGS_SHOWN).map((at) => others[at].label);
}
