import { coreOf, isNegated, termOf } from "../text/words/terms.ts";

const PRAISE = `good great excellent amazing awesome fantastic wonderful brilliant perfect perfectly love loved loves loving
  lovely nice best superb outstanding happy pleased satisfied impressed enjoy enjoyed enjoying fun easy friendly helpful
  kind caring polite professional efficient delicious tasty fresh comfortable clean reliable convenient recommend
  recommended grateful quick fast beautiful worth fine
  不错 满意 喜欢 好评 赞 点赞 棒 超赞 好吃 美味 好喝 新鲜 好用 好看 漂亮 舒服 舒适 干净 热情 周到 贴心 耐心 实惠 划算 值得 推荐
  方便 快 速度快 及时 准时 完美 给力 好 开心 感谢 谢谢 辛苦`;

const COMPLAINT = `bad poor poorly terrible horrible awful worst worse useless disappointed disappointing disappointment
  unhappy frustrated frustrating annoying annoyed hate hated rude unhelpful unacceptable appalling disgusting dirty broken
  broke faulty defective fail failed fails failure stopped died junk waste sucks ridiculous unfortunately sadly problem
  issue trouble complaint wrong slow difficult unable ignored lack returned returning refund overpriced bland
  差 极差 差评 差劲 糟糕 失望 垃圾 烂 坑 坑爹 难吃 难喝 难用 难看 恶心 恶劣 慢 速度慢 脏 坏 凉 洒 后悔 无语 生气 投诉 退货 假货 上当
  骗人 再也 问题 故障`;

const TONES = new Map(
  [PRAISE, COMPLAINT].flatMap((words, at) => words.split(/\s+/).map((word) => [termOf(word), at ? -1 : 1])),
);

/** Praise is often faint or by the way, while people seldom complain without meaning it. */
const COMPLAINT_WEIGHT = 2;
/** What is denied is mostly missed, as in "does not connect". */
const DENIAL = -0.6;

/** Above 0 for a term that praises, and below for one that complains. The sum of a text's terms is its tone. */
export function toneOf(term: string): number {
  const tone = isNegated(term)
    ? -(TONES.get(coreOf(term) ?? "") ?? 0)
    : (TONES.get(withoutDegree(term)) ?? 0);
  if (tone === 0) return isNegated(term) ? DENIAL : 0;
  return tone < 0 ? COMPLAINT_WEIGHT * tone : tone;
}

/** The segmenter leaves 太慢 and 非常快 whole. */
export function withoutDegree(term: string): string {
  return term < "\u3400" ? term : term.replace(/^(?:[很太挺]|非常|特别)(?=.)/, "");
}
