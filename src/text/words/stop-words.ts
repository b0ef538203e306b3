import { createRequire } from "node:module";
import { lazy } from "../../core/lazy.ts";

/** Function words, and the few verbs and adverbs that every subject uses. No nouns that can name a subject. */
const ENGLISH = new Set(
  `a about above according across actually after afterwards again against ago al albeit all almost alone along
  already also although always am amid among amongst an and another any anybody anyhow anyone anything anyway
  anywhere are around as at away be became because become becomes becoming been before behind being below beside
  besides between beyond both but by came can cannot certainly come comes coming could despite did do does doing done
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

export const stopWordLists = lazy(
  () => createRequire(import.meta.url)("stopwords-iso") as Readonly<Record<string, readonly string[]>>,
);

/** Function words that the package's list lacks. */
const MORE_CHINESE = `没有 没 不能 不会 不要 不再 已经 这种 这是 一下 一批 一边 实在 包括 一直 一定 很多 非常 可能 应该 觉得 进行 表示
  认为 目前 现在 真的 知道 今天`;

/** Those of people's own writing: more negators, the fillers of reviews and posts, and the particles of Cantonese. */
const COLLOQUIAL = new Set(
  `未 不用 不太 不怎么 无法 没法 没什么 没啥 不得不 不仅仅 是不是 有没有 有点 有点儿 一点 一点儿 一点点 下次 上次 每次 一次 以后 以前
  之后 之前 后来 真是 真 太 挺 蛮 超级 比较 特别 十分 确实 简直 居然 竟然 反正 其实 感觉 好像 估计 总是 根本 本来 稍微 不好意思
  从来 再也 只能 起来 里 里面 两个 一份
  嘅 咗 啲 哋 喺 佢 𠮶 嘢 嚟 冇 唔 咁 噉 嘞 喎 㗎 啩 咩 乜 嘥 系 仲 而家 依家 点解 同埋 好似 几好 呢个 呢间 呢度 今日 今朝`.split(
    /\s+/,
  ),
);

const chinese = lazy(() => new Set([...stopWordLists().zh, ...MORE_CHINESE.split(/\s+/)]));

/** A demonstrative with its measure word, as 这部 and 那家. */
const DEMONSTRATIVE = /^[这那哪每]一?[个部本家款种次件条位台份张篇些场类项只段块批句首套座点回间辆]$/;

/**
 * Japanese writes its grammar in hiragana, which the segmenter cuts into scraps that no list has. The few nouns
 * in hiragana are longer, and neither start nor end as those scraps do.
 */
const JAPANESE_GRAMMAR =
  /^(?:[ぁ-ゖー]{1,2}|[あいかこさしそだったてでとどなまよられ][ぁ-ゖー]*|[ぁ-ゖー]+[うくけずすたってでとどにはもらりるれば])$/;

/** Whether a word is a stop word beyond those of formal Chinese. */
export function isColloquial(word: string): boolean {
  return (COLLOQUIAL.has(word) || DEMONSTRATIVE.test(word)) && !chinese().has(word);
}

export const isEnglishStopWord = (word: string) => ENGLISH.has(word);

/** Whether a lower-case or simplified word is a stop word in any text. */
export function isStopWord(word: string): boolean {
  const code = word.charCodeAt(0);
  if (code >= 0x3400) return chinese().has(word) || isColloquial(word);
  // Only an elided article, as in "l'école", ends in an apostrophe.
  return code >= 0x3041 ? JAPANESE_GRAMMAR.test(word) : ENGLISH.has(word) || word.endsWith("'");
}

/** News says on which day everything happened, whatever it is about. */
export function isWeekday(term: string): boolean {
  return /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|[本上下]?(?:周|星期|礼拜)[一二三四五六日天])$/.test(
    term,
  );
}
