import { createRequire } from "node:module";
import { lazy } from "../../core/lazy.ts";

/** Function words, and the few verbs and adverbs that every subject uses. No nouns that can name a subject. */
const ENGLISH = new Set(
  `a about above according across actually after afterwards again against ago al albeit all almost alone along
  already also although always am amid among amongst an and another any anybody anyhow anyone anything anyway
  anywhere are around as at away be became because become becomes becoming been before behind being below beside
  besides between beyond both but by came can cannot certainly come comes coming could despite did do does doing done dont
  down during e.g each eg either else elsewhere enough especially et etc even ever every everybody everyone
  everything everywhere except few for from further furthermore gave get gets getting give given gives go goes
  going gone got gotten had has have having he hence her here hereby herein hers herself him himself his how
  however i i.e ie if im in indeed instead into is it its itself just know least less let like made make makes making
  many may maybe me meanwhile might more moreover most mostly mr mrs ms much must my myself namely neither never
  nevertheless no nobody none nonetheless nor not nothing now nowhere of off often oh ok okay on once one ones only
  onto or other others otherwise ought our ours ourselves out over own per perhaps please probably put quite rather really
  said same say saying says seem seemed seems several shall she should since so some somebody somehow someone
  something sometimes somewhat somewhere still such take taken takes taking than thank thanks that the their theirs them
  themselves then there thereafter thereby therefore therein thereof these they thing things think this those though three through
  throughout thus till to together told too took toward towards two under unless until unto up upon us use used
  uses using versus very via vs want was we well went were what whatever when whenever where whereas whereby wherein
  wherever whether which whichever while whilst who whoever whom whose why will with within without would yeah yes
  yet you your yours yourself yourselves`.split(/\s+/),
);

const chinese = lazy(() => {
  const lists = createRequire(import.meta.url)("stopwords-iso") as { zh: string[] };
  const missing =
    "没有 没 不能 不会 不要 不再 已经 这种 这是 一下 一批 一边 实在 包括 一直 一定 很多 非常 可能 应该 觉得 进行 表示 认为 目前 现在 真的 知道 今天";
  return new Set([...lists.zh, ...missing.split(" ")]);
});

/** Whether a lower-case or simplified word is on the built-in lists. */
export function isStopWord(word: string): boolean {
  return word.charCodeAt(0) >= 0x3400 ? chinese().has(word) : ENGLISH.has(word);
}
