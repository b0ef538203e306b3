import { anyOf, matches, type Rule } from "./rule.ts";

const { raw } = String;
const HAN = raw`[\u3400-\u9fff]`;
const ROLES = "记者 通讯员 实习生 责任编辑 责编 编辑 作者 来源 摄影 校对 审核 监制 主编".split(" ");
const ROLE = `(?:${ROLES.join("|")})`;
const NAME = raw`${HAN}{2,4}(?=[\s，、)）]|报道|$)`;
const PAPER = raw`(?:本报|本台|新华社|${HAN}{2,4}[报网社])?`;

/** As in （记者张蕊 通讯员李明）, 责任编辑：王芳, 本报记者 张蕊, 记者 李明 摄 and 图片来源：视觉中国. */
const CHINESE_BYLINE = anyOf(
  "gm",
  // Reviewers write of authors and editors in brackets too, in whole sentences.
  raw`[(（【][^()（）【】，,]{0,10}${ROLE}[^()（）【】，,。！？!?]{0,30}[)）】]`,
  raw`(?<!${HAN})${PAPER}(?:摄影|特约|见习)?记者[ \u3000]?${HAN}{2,3}[ \u3000/]?(?:摄影?|报道)(?!${HAN})`,
  raw`(?:(?<!${HAN})(?:图片|资料|文章|本文)?来源|责任编辑|责编)[:：|/] ?[\w\u3400-\u9fff]{2,10}(?=\s|$)`,
  raw`(?:(?<!${HAN})${PAPER}${ROLE}|记者|责任编辑|通讯员)[:：|/ \u3000]{1,3}${NAME}`,
);

/** As in 本报讯, 新浪体育讯 and 新华社北京5月3日电, at the start of a line. */
const CHINESE_DATELINE = anyOf(
  "gm",
  raw`^[ \u3000]{0,4}[\u3400-\u9fff\d０-９]{1,16}(?:(?<=[报网社])讯|(?<=日)专?[电讯](?!${HAN}(?<=[影视脑话动力池商子信器])))`,
  raw`^[ \u3000]{0,4}${HAN}{2,6}(?:体育|娱乐|财经|科技|汽车|军事|教育|游戏|房产|新闻|在线|频道)讯`,
  raw`(?:新浪|搜狐|网易|腾讯|凤凰)${HAN}{2}讯`,
);
const CHINESE_FURNITURE =
  /原标题[:：]|[(（]完[)）]|[上下]一页|第\d{1,2}页[:：]|点击(?:进入|查看|此处)[:：]?|北京时间(?=\d|[今昨])|返回搜狐，查看更多/g;

const AGENCIES = "CNN AP AFP UPI BBC Reuters Bloomberg Xinhua".split(" ");
const PERSON = raw`[A-Z][a-z]+(?: [A-Z][\w.'-]+){1,2}`;
const ENGLISH_DATELINE = new RegExp(
  raw`(?:^[A-Z]{3}[A-Za-z\d ,.]{0,40})?\((?:${AGENCIES.join("|")})\)(?: {1,2}[-–—]{1,2})?`,
  "gm",
);
const ENGLISH_BYLINE = anyOf(
  "gm",
  raw`^By ${PERSON}(?:(?:,| and| \|) [A-Z][\w .'-]{1,40})?[ \t]*$`,
  raw`\((?:Additional r|R)eporting by [^()]{1,200}\)`,
  raw`\((?:AP )?(?:Photo|Image|Credit)(?: by|:|/)[^()\n]{1,80}\)|^(?:Photo(?:graph)?|Image)(?: credit)?: .{1,80}$`,
);
const ENGLISH_FOOTER = anyOf(
  "gm",
  raw`(?<=^|[.!?"] )[A-Z][^.!?"\n]{0,200} contributed to this (?:report|story|article) ?\.?`,
  raw`(?:Copyright|©) ?(?:© ?|\(c\) ?)?\d{4}[^.\n]{0,60}\.?|All rights reserved ?\.?`,
);

export const CREDITS: readonly Rule[] = [
  { kind: "credit", cues: ROLES, find: matches(CHINESE_BYLINE) },
  { kind: "credit", cues: ["讯", "日电", "日专电"], find: matches(CHINESE_DATELINE) },
  {
    kind: "credit",
    cues: "页 原标题 完) 完） 点击 返回搜狐 北京时间".split(" "),
    find: matches(CHINESE_FURNITURE),
  },
  { kind: "credit", cues: AGENCIES.map((agency) => `(${agency})`), find: matches(ENGLISH_DATELINE) },
  {
    kind: "credit",
    cues: "By |(Report|(Addit|Photo|Image|(Credit".split("|"),
    find: matches(ENGLISH_BYLINE),
  },
  { kind: "credit", cues: "buted to this|Copyright|©|All rights".split("|"), find: matches(ENGLISH_FOOTER) },
];
