import { simplify } from "../words/chinese.ts";
import { anyOf } from "./rule.ts";

const LONGEST = 60;

const ANSWER =
  "(?:answer|comment|response|reply|feedback|review|text|remark|suggestion|opinion|data|content|description)s?";
const GIVEN = "(?:given|provided|left|entered|available|recorded|supplied)";
const CHINESE_ANSWER = "(?:评论|评价|内容|意见|建议|回答|答案|留言|备注|数据|评语|文字)";

/** In lower case, with no spaces or signs. */
const FORMS = anyOf(
  "",
  "na|nil|null|nan|none|no|nope|undefined|unknown|blank|empty|skip(?:ped)?|tb[acd]|x{1,5}|idk|deleted|removed|unanswered",
  "(?:absolutely|no)?(?:nothing|none)(?:atall|really|much|else|further|inparticular|specific|comestomind|(?:that)?icanthinkof)?(?:to(?:add|say|report|comment))?",
  `(?:no|without)(?:further|other|additional|more|written)?${ANSWER}${GIVEN}?`,
  `not(?:really|applicable(?:tome)?|answered|stated|specified|sure|${GIVEN})|noidea|i?(?:dont|donot)know|i?(?:cant|cannot)thinkofany(?:thing)?`,
  `(?:the|this)?(?:user|customer|respondent|patient|buyer|reviewer)?(?:didnot|didnt|declinedto|refusedto|prefersnotto|prefernotto|chosenotto|leftno)(?:(?:leave|write|give|provide)an?y?)?(?:say|respond|${ANSWER})`,
  "same(?:as)?above|seeabove",
  "我?暂?[无没]有?了?|[无空略]+|不知道|不清楚|不适用|同上|跳过|无可奉告|没什么(?:好说的|可说的|想说的)?",
  `(?:此|该)?(?:用户|买家|顾客|客户|评价方)?(?:暂时?)?(?:没有?|未|无)(?:及时)?(?:填写?|做出|作出|发表|留下|进行|提供|其他|更多|作答)?${CHINESE_ANSWER}{0,2}(?:系统默认好评)?`,
  "(?:系统)?默认(?:好评|评价|评论)",
);
const PLACEHOLDER = new RegExp(`^(?:ihave)?(?:${FORMS.source})(?:thanks|thankyou|谢谢)?$`);

const SIGNS = /[\s!-/:-@[-`{-~\u2010-\u2027\u3001-\u3011！（），．／：；？～]+/g;

/** Whether a text only says that nothing was written, as "N/A", "Did not answer" and 此用户没有填写评论 do. */
export function isPlaceholder(text: string): boolean {
  if (text.length > LONGEST) return false;
  const bare = text.toLowerCase().replace(SIGNS, "");
  if (bare === "") return /\S/.test(text);
  return PLACEHOLDER.test(/[\u3400-\u9fff]/.test(bare) ? simplify(bare) : bare);
}
