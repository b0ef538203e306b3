import { CONTENT } from "../../text/analyzer.ts";
import { classAt, HAN } from "../../text/characters.ts";
import type { Scored } from "../candidates.ts";
import type { Passage, Word } from "../passage.ts";
import { CueReader } from "./cues.ts";
import { chineseModel, englishModel, logOdds } from "./model.ts";
import { Roles } from "./roles.ts";
import { type Demand, demandOf, EVERY_RUN, phraseRuns } from "./runs.ts";
import { Selection } from "./selection.ts";

/** The default method: a small model weighs each candidate's cues. */
export function rankPhrases(passage: Passage, rarityOf: (word: Word) => number, top: number): Scored[] {
  const model = isMostlyChinese(passage) ? chineseModel() : englishModel();
  const roles = new Roles(passage);
  const scoreRuns = (demand: Demand) => {
    const candidates = phraseRuns(passage, roles, demand);
    const reader = new CueReader(passage, roles, rarityOf, candidates);
    return candidates.map((candidate) => ({
      candidate,
      score: 1 / (1 + Math.exp(-logOdds(model, passage, candidate, reader.read(candidate)))),
    }));
  };
  const selection = new Selection(passage);
  const demand = demandOf(passage);
  selection.fill(scoreRuns(demand), top);
  if (selection.chosen.length < top && demand.opening < passage.words.length)
    selection.fill(scoreRuns(EVERY_RUN), top);
  return selection.chosen;
}

function isMostlyChinese({ words }: Passage): boolean {
  let lead = 0;
  for (const { kind, term } of words) if (kind === CONTENT) lead += classAt(term, 0) === HAN ? 1 : -1;
  return lead > 0;
}
