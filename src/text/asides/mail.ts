import { widthOf } from "../characters.ts";
import { anyOf, lineEnd, matches, NOTHING, type Rule, type Stretch, stretchesOf } from "./rule.ts";

const { raw } = String;

const QUOTED_LINE = /^[ \t]{0,4}>(?![=_.<]|\s?[$\d]).*/gm;

/** Mail programs wrap a long attribution once. */
const ATTRIBUTION = anyOf(
  "gm",
  raw`^(?:On|Am|Le|El) (?=.{0,60}\d).{5,200}(?:\r?\n.{0,100})?\b(?:wrote|schrieb.{0,100}|a écrit ?|escribió):[ \t]*$`,
  raw`^(?=.{0,200}[@\d]).{1,200}(?:写道|寫道)[:：][ \t]*$`,
  raw`^(?:In article .{0,200}\r?\n?)?(?=.{0,200}@).{1,200}\b(?:writes|wrote):[ \t]*$`,
);

const FROM = "(?:From|Von|De|发件人|寄件者)";
const FIELD =
  "(?:From|Sent|Date|To|Cc|Bcc|Reply-To|Gesendet|Envoyé|发件人|发送时间|日期|时间|收件人|抄送|寄件者|寄件日期)";
const HEADER_LINES = raw`^\*?${FROM} ?[:：].*(?:\r?\n\*?${FIELD} ?[:：].*){1,6}`;
const HEADERS = new RegExp(HEADER_LINES, "gm");

/** Outlook and its like do not mark the lines of the earlier message, which runs to the end. */
const EARLIER_MESSAGE = anyOf(
  "gim",
  raw`^[ \t]*[-_—]{2,40} ?(?:Original Message|原始[邮郵]件|回复的原邮件) ?[-_—]{2,40}`,
  HEADER_LINES,
);
const FORWARDED = /^.{0,40}(?:Forwarded message|转发的?邮件).{0,40}$/gim;

function earlierMessages(text: string): Stretch[] {
  const attributions = /wrote:|writes:|[写寫]道|schrieb|écrit|escribió/.test(text)
    ? stretchesOf(ATTRIBUTION, text)
    : [];
  const hasHeaders = /From|Von|De ?:|Original|ORIGINAL|[发寄]件|原始|原邮件/.test(text);
  const unmarked = [
    ...attributions.filter(([, end]) => !/^\s*>/.test(text.slice(end, end + 20))),
    ...(hasHeaders ? stretchesOf(EARLIER_MESSAGE, text) : []),
  ];
  if (unmarked.length === 0) return attributions;
  // What opens a text, or is forwarded, is the message itself.
  const forwards = stretchesOf(FORWARDED, text);
  const opening = Math.max(text.search(/\S/), forwards.length > 0 ? forwards[0][1] + 4 : 0);
  const quoted = unmarked.flatMap(([start]): Stretch[] => (start > opening ? [[start, text.length]] : []));
  return [...attributions, ...forwards, ...stretchesOf(HEADERS, text), ...quoted];
}

const GREETING = anyOf(
  "i",
  raw`^\s{0,4}(?:hi|hello|hey|dear|good (?:morning|afternoon|evening))\b(?: [a-zà-ÿ./]{1,20}){0,3}[,:!]?(?=\r?\n)`,
  raw`^\s{0,4}(?:(?:尊敬的|亲爱的|各位)[\u3400-\u9fff]{1,8}|[\u3400-\u9fff]{0,8}[，,]?(?:您好|你好|大家好))[，,：:！!]?(?=\r?\n)`,
);

const SIGN_OFF = anyOf(
  "gi",
  raw`\n[ \t]{0,8}(?:${[
    "--",
    "(?:(?:with )?(?:best|kind|kindest|warm|warmest|many) |thanks (?:and|&) (?:best )?)?(?:regards|wishes|rgds|thanks)",
    "thank you|thanks (?:again|in advance)|cheers|best|all the best|br|warmly|respectfully|cordially",
    "(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|yours",
    "mit freundlichen grüßen|viele grüße|cordialement|saludos",
    "此致(?:敬礼)?|祝好|顺[祝颂]商祺|[谢謝]{2}|多谢|祝工作顺利",
  ].join("|")})[,.!，。！]?[ \t]{0,8}(?=\r?\n|$)`,
);
const SIGNATURE = { lines: 10, width: 70 };

/** A sign-off with the paragraph after it, and any further lines that are short and no sentences. */
function signatures(text: string): Stretch[] {
  return stretchesOf(SIGN_OFF, text).map(([start, signOffEnd]) => {
    let end = signOffEnd;
    let isInBlock = false;
    for (let at = lineEnd(text, end), count = 0; at < text.length && count < SIGNATURE.lines; count++) {
      const next = lineEnd(text, at + 1);
      const line = text.slice(at + 1, next).trim();
      if (/^P\.? ?S\b/i.test(line) || (line && !isInBlock && !isNameLine(line))) break;
      isInBlock = line !== "";
      if (line) end = next;
      at = next;
    }
    return [start + 1, end];
  });
}

function isNameLine(line: string): boolean {
  return widthOf(line) <= SIGNATURE.width && !/(?: [a-z]{2,}[.?!]|[。？！])$|(?: [a-z]+){5}/.test(line);
}

const DEVICE = anyOf(
  "gim",
  raw`(?<=^|[.!?] )(?:sent|typed) (?:from|on|via|with) my [\w -]{2,30}(?:[,.] (?:please )?(?:excuse|forgive|pardon)[^.\n]{0,60})?\.?$`,
  raw`^(?:Get Outlook for|Sent from (?:Mail|Yahoo Mail|Outlook) (?:for|on)) .{2,60}$`,
  raw`(?:[发来]自我的|从我的)[\w\u3400-\u9fff ]{2,12}(?<=iPhone|iPad|手机|邮箱|发送)$`,
  raw`(?:please )?consider the environment before printing[^.\n]{0,40}\.?`,
);

const LEGAL_CUE = /onfidential|ONFIDENTIAL|recipient|addressee|保密|机密|声明/;
/** One of these may be a writer's own words. Several in a paragraph are a lawyer's. */
const LEGAL_PHRASE = anyOf(
  "gi",
  raw`confidentiality (?:notice|note|statement)|disclaimer:|privileged|(?:is|are|be|contains?) (?:strictly )?confidential`,
  raw`intended\s+(?:solely|only|exclusively)|(?:intended|named)\s+(?:recipient|addressee)|notify\s+(?:the\s+sender|us)`,
  raw`(?:this|the)\s+(?:e-?mail|message|communication)\s+(?:and|including)\s+(?:any|its|all)|in\s+error|(?:is|strictly)\s+prohibited`,
  "(?:免责|保密)声明|[本此]邮件[及和含可]|[保机]密(?:信息|资料|内容)|误收|错收|通知发件人|指定的?收件人|仅供.{0,4}参考|仅代表作者|与本[网站]+无关",
);

/** From the sentence with the first legal phrase to the end of the line with the last. */
function disclaimers(text: string): readonly Stretch[] {
  if (!LEGAL_CUE.test(text)) return NOTHING;
  const groups: Stretch[][] = [];
  for (const phrase of stretchesOf(LEGAL_PHRASE, text)) {
    const group = groups.at(-1);
    const gap = group && text.slice(group[group.length - 1][1], phrase[0]);
    if (gap !== undefined && gap.length < 300 && !/\n\s*\n/.test(gap)) group?.push(phrase);
    else groups.push([phrase]);
  }
  return groups.flatMap((group): Stretch[] => {
    const [[start], [, end]] = [group[0], group[group.length - 1]];
    const before = text.slice(Math.max(0, start - 200), start);
    const lead = before.length - before.search(/[^.!?。！？\n]*$/);
    const isOfMessage = /e-?mail|message|communication|sender|邮件|声明/i.test(text.slice(start - lead, end));
    const tail = /^(?:[^\n]|\n(?=[a-z])){0,400}/.exec(text.slice(end, end + 400))?.[0].length ?? 0;
    return group.length > 1 && isOfMessage ? [[start - lead, end + tail]] : [];
  });
}

function greeting(text: string): readonly Stretch[] {
  const found = GREETING.exec(text.slice(0, 100));
  return found ? [[0, found[0].length]] : NOTHING;
}

const ifSeveralLines = (find: Rule["find"]) => (text: string) => (text.includes("\n") ? find(text) : NOTHING);

export const MAIL: readonly Rule[] = [
  { kind: "quote", find: ifSeveralLines(matches(">", QUOTED_LINE)) },
  { kind: "quote", find: ifSeveralLines(earlierMessages) },
  { kind: "signature", find: ifSeveralLines((text) => [...greeting(text), ...signatures(text)]) },
  { kind: "signature", find: matches(/Sent |Typed |Outlook|before printing|[自从]我的/, DEVICE) },
  { kind: "signature", find: disclaimers },
];
