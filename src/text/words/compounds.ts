import { STOP } from "../kinds.ts";
import type { TokenList } from "../tokens.ts";
import { TAG, TITLE } from "./roles.ts";
import { isNegated } from "./terms.ts";

/** What a number counts, if it is not part of a name. */
const ENGLISH_UNIT =
  /^(?:(?:second|minute|hour|day|night|week|month|year|time|star|point|percent|dollar|pound|euro|cent|mile|inch|foot|hundred|thousand|million|billion|sec|min|hr|yr)|people|out|of|[ap]\.?m|[kmgt]b|[kcm][mgl])$/;
const CHINESE_UNIT =
  /^[年月日万亿个名多余块天]|^点[^赞评击]|^(?:[号元块岁次分点时天万亿千百多余位名人家件条张台部款米斤倍周秒场届期级度种类项只支辆架份章页楼层星折比至到轮球胜连强吨克瓶包盒]|星[期级]|小时|分钟|美元|欧元|港元|公[里斤分顷]|[厘毫平]|英[寸尺镑里]|左右|以[上下内]|周[年岁]|赛季|世纪|.[元米])$/;
const QUANTITY = /[价量率数额比例费值分]$|价格|时间|[一总]共|[总共合]计|差不多|人均|年龄/;
const NUMBERED = /^(?:type|stage|phas|grade|level|version|model|error|zone|line|route)$/;
/** A word this rare, with a capital, is a name whatever its ending suggests, as "Boeing" is. */
const RARE = 9;
const MONTH =
  /^(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)$/;

/** The characters with which Chinese spells foreign names. */
const SOUNDS =
  /[阿埃艾爱安昂奥巴白柏拜班邦保鲍贝本比彼毕别宾波伯勃博卜布查察茨慈达大戴黛丹当道德得登邓迪狄蒂帝丁东杜顿多朵额厄恩尔耳法凡范菲费芬丰冯佛夫弗芙福辅富盖甘冈高戈哥格葛根贡古瓜圭哈海汉翰豪荷赫黑亨洪侯胡华怀惠霍基吉季加嘉贾简杰捷金津京卡喀凯坎康考柯科可克肯孔库夸奎昆拉腊莱来赖兰朗劳勒乐雷蕾黎里理利力立丽莉连廉列烈林琳隆卢鲁路露伦罗洛吕略马玛迈麦曼芒茅梅美门蒙孟米密敏明缪摩莫默墨姆穆慕拿那纳娜乃奈南内尼妮涅宁纽农努诺欧帕派潘庞培佩彭蓬皮珀泼普奇齐契恰钱乔切钦琴琼丘让热荣茹瑞若撒萨塞赛桑瑟森沙莎山珊尚舍申圣施什诗史士舒斯丝司思松苏索塔泰坦汤唐陶特腾提廷汀通图托妥瓦娃万旺威韦维薇卫魏温文翁沃乌伍武西希锡席夏肖谢辛欣逊雅亚娅延扬耶叶伊依易因英尤约泽曾扎詹珍芝朱兹卓祖佐]/g;

/** The shares of those on the two sides of a dot, multiplied. 北京·上海 has a quarter. */
const LEAST_LIKENESS = 0.3;

/** Joins the terms that the scanner cuts up: hepatitis B, 维生素D, Windows 11, 小米14 and 玛尔塔·韦斯特伦德. */
export function joinCompounds(tokens: TokenList): void {
  if (tokens.roles & (TAG | TITLE)) {
    for (let at = 0; at < tokens.length; at++) {
      if (!tokens.has(at, TAG | TITLE)) continue;
      if (tokens.has(at, TAG)) joinTag(tokens, at);
      else if (/^\.? \p{Lu}[\p{L}.]/u.test(after(tokens, at))) tokens.kinds[at] = STOP;
    }
    tokens.close();
  }
  if (/[·•・‧]/.test(tokens.text)) joinDottedNames(tokens);
}

const after = ({ text, ends }: TokenList, at: number) => text.slice(ends[at], ends[at] + 4);

function joinTag(tokens: TokenList, at: number): void {
  const head = at - 1;
  if (!tokens.isContent(head) || tokens.starts[at] - tokens.ends[head] > 1) return;
  const [gap, name, tag] = [tokens.gapAfter(head), tokens.term(head), tokens.term(at)];
  // A name takes one tag, and a series such as "3, 4" or a score such as 3-2 gives it none.
  if (name.length < 2 || /[\d ¬]/.test(name) || /^[-–:：/.,~～%％+×] ?\d|^[%％]/.test(after(tokens, at)))
    return;
  const isLetter = tag >= "a";
  if (!isLetter && /^(?:0|(?:1[89]|20)\d\d$)/.test(tag)) return;
  if (name >= "\u3400" && name < "\uac00") {
    if (/^ ?$/.test(gap) && isChineseName(tokens, head, isLetter)) tokens.join(head, at, name + tag);
  } else if (
    /^[ \u00a0\u3000]$/.test(gap) &&
    (isLetter ? takesLetter(tokens, head) : takesNumber(tokens, head))
  ) {
    tokens.join(head, at, `${name} ${tag}`);
  }
}

function isChineseName(tokens: TokenList, head: number, isLetter: boolean): boolean {
  const name = tokens.term(head);
  const counts = /^ ?$/.test(tokens.gapAfter(head + 1)) && CHINESE_UNIT.test(tokens.term(head + 2));
  const opensItem = /^[.．)）][\u3400-\u9fff]/.test(after(tokens, head + 1));
  if (/[a-z]$/.test(name) || (!isLetter && (counts || opensItem || QUANTITY.test(name)))) return false;
  const { wordClass, rarity } = tokens.vocabulary.entryOf(tokens.spellings[head]);
  // A long number after a common noun is its size or its price.
  return (
    wordClass === "name" || (wordClass === "noun" && (rarity > RARE || tokens.term(head + 1).length <= 2))
  );
}

function takesLetter(tokens: TokenList, head: number): boolean {
  const letter = tokens.spelling(head + 1);
  const rest = after(tokens, head + 1);
  // The others are words, in English or in chat.
  if (!/^[A-HJ-Zb-hkxz]$/.test(letter) || /^[/&*)]\w|^\*/.test(rest)) return false;
  if (tokens.kinds[head + 1] === STOP && letter !== "A") return false;
  const isInitial =
    /^\p{Lu}/u.test(tokens.spelling(head)) &&
    /^\.? \p{Lu}/u.test(rest) &&
    (letter === "A" || rest[0] === ".");
  const isShouted = letter === "A" && /^ [A-Z]/.test(rest);
  return !isInitial && !isShouted && isNoun(tokens, head, true);
}

function takesNumber(tokens: TokenList, head: number): boolean {
  const next = head + 2;
  const isFollowed = tokens.gapAfter(head + 1) === " ";
  if (
    MONTH.test(tokens.term(head)) ||
    (isFollowed && (ENGLISH_UNIT.test(tokens.term(next)) || MONTH.test(tokens.term(next))))
  )
    return false;
  if (NUMBERED.test(tokens.term(head))) return true;
  const spelling = tokens.spelling(head);
  const isCapitalized = /\p{Lu}/u.test(spelling);
  // "The store 3 blocks away".
  const counts = isFollowed && tokens.isContent(next) && /[^s]s$/.test(tokens.spelling(next));
  return (
    (isCapitalized || !counts) && isNoun(tokens, head, isCapitalized && tokens.gapAfter(head - 1) === " ")
  );
}

/** `isLikely` gives the benefit of the doubt to a word such as "plan", which may be a verb. */
function isNoun(tokens: TokenList, at: number, isLikely: boolean): boolean {
  const { wordClass, rarity } = tokens.vocabulary.entryOf(tokens.spellings[at]);
  if (rarity > RARE && /^\p{Lu}/u.test(tokens.spelling(at))) return true;
  return wordClass === "noun" || wordClass === "name" || (isLikely && wordClass === "nounOrVerb");
}

function joinDottedNames(tokens: TokenList): void {
  const soundsOf = (at: number) => (tokens.term(at).match(SOUNDS)?.length ?? 0) / tokens.term(at).length;
  const likenessOf = (at: number) => (/^[A-Z]$/.test(tokens.spelling(at)) ? 1 : soundsOf(at));
  const isDot = (at: number) =>
    /^[·•・‧]$/.test(tokens.gapAfter(at)) && likenessOf(at) * likenessOf(at + 1) >= LEAST_LIKENESS;
  const goesOn = (at: number, next: number) =>
    tokens.gapAfter(Math.min(at, next)) === "" &&
    soundsOf(next) === 1 &&
    tokens.isContent(next) &&
    !isNegated(tokens.term(next));
  for (let at = 0; at + 1 < tokens.length; at++) {
    if (tokens.starts[at + 1] - tokens.ends[at] !== 1 || !isDot(at)) continue;
    let first = at;
    while (at - first < 3 && goesOn(first, first - 1)) first--;
    let term = "";
    for (let part = first; part < at; part++) term += tokens.term(part);
    for (; at - first < 12 && (isDot(at) || goesOn(at, at + 1)); at++)
      term += tokens.term(at) + (isDot(at) ? "·" : "");
    tokens.join(first, at, term + tokens.term(at));
  }
  tokens.close();
}
