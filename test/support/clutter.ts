/** What is not content, made up, to add to clean texts. Each text gets it from one of a few writers, whatever its subject. */
import { randomSource } from "../../src/core/random.ts";

const WRITERS = [
  ["quiet_otter", "橘子喇叭", "Ann Lee", "Freight Coordinator", "Harbour Logistics", "王芳", "远航物流"],
  ["bluekettle", "晚风收集员", "Omar Haddad", "Senior Analyst", "Sample Capital", "李明", "恒信资本"],
  ["daily_commuter", "半糖奶茶", "Ines Duarte", "Practice Nurse", "Riverside Clinic", "赵磊", "滨江诊所"],
  ["mossy_gate", "山间信使", "Tom Okafor", "Head Gardener", "Willow Estates", "陈静", "青柳园艺"],
  ["paperlantern", "云朵仓库", "Mei Novak", "Stage Manager", "Lantern Theatre", "周凯", "灯火剧场"],
];
const FACES = ["允悲", "doge", "吃瓜", "笑cry", "二哈"];
const MOTTOES = [
  "Moving cargo across oceans with care since the days of sail.",
  "Patient money builds lasting companies and thriving towns.",
  "Flu jabs are available without an appointment all winter.",
  "Visit our glasshouses, orchards and tea rooms this season.",
  "Tickets for the spring musical are on sale at the box office.",
];

const KINDS = {
  markup(text, writer, _other, isChinese) {
    const [[handle, name], [nextHandle, nextName]] = [
      WRITERS[writer],
      WRITERS[(writer + 1) % WRITERS.length],
    ];
    return isChinese
      ? `回复@${name}:${text}[${FACES[writer]}][${FACES[writer]}]//@${nextName}:转发微博`
      : `RT @${handle}: ${text} @${nextHandle} https://t.co/a${writer}Zq`;
  },
  signatures(text, writer, _other, isChinese) {
    const [handle, , name, post, firm, chineseName, chineseFirm] = WRITERS[writer];
    return isChinese
      ? `${text}\n\n祝好\n${chineseName}\n${chineseFirm}有限公司\n本邮件含有保密信息，如误收请通知发件人。`
      : `${text}\n\nKind regards,\n${name}\n${post}, ${firm}\n${handle}@example.com`;
  },
  /** No rule knows these two. */
  footers: (text, writer) => `${text}\n\n${MOTTOES[writer]}`,
  outlets: (text, writer, _other, isChinese) =>
    isChinese ? `【${WRITERS[writer][6]}】${text}` : `${WRITERS[writer][4]} | ${text}`,
  quotes(text, writer, other, isChinese) {
    const [handle, , name, , , chineseName] = WRITERS[writer];
    return isChinese
      ? `${text}\n\n-------- 原始邮件 --------\n发件人: ${chineseName}\n\n${other}`
      : `${text}\n\nOn 3 May 2024 at 09:15, ${name} <${handle}@example.com> wrote:\n${other.replace(/^/gm, "> ")}`;
  },
};

export const CLUTTER = Object.keys(KINDS);

export function cluttered(texts, kind) {
  const random = randomSource(1);
  const below = (count) => Math.floor(random() * count);
  return texts.map((text) =>
    KINDS[kind](text, below(WRITERS.length), texts[below(texts.length)], /[\u4e00-\u9fff]/.test(text)),
  );
}
