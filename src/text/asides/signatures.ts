import { widthOf } from "../characters.ts";
import { anyOf, lineEnd, matches, NOTHING, type Rule, type Stretch, stretchesOf } from "./rule.ts";

const { raw } = String;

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

/** Where an export has joined the lines, a sign-off between a sentence and a name. */
const RUN_IN_SIGN_OFF = anyOf(
  "g",
  raw`(?<=[.!?] {1,2})(?:(?:Best|Kind|Warm) [rR]egards|Regards|Best wishes|(?:Yours s|S)incerely),? [A-Z].{1,250}$`,
  raw`(?<=[.!?] {1,2})(?:Thanks|Many thanks|Cheers|Best), [A-Z][a-z]+(?: [A-Z][a-z]+)?(?:$|(?: ?[,|-])? [A-Z][^.!?]{0,150}$)`,
);

const PERSON =
  /^\s*(?:\p{Lu}[\p{L}.'-]*(?: \p{Lu}[\p{L}.'-]*){0,3}|[\u3400-\u9fff]{2,4})[ \t]*(?:[,|\r\n]| [\u3400-\u9fff])/u;
const CONTACT =
  /\w@[\w-]+\.\w|www\.|\+\d[\d ()-]{8}|\d{3}[ -]\d{3,4}[ -]\d{4}|(?:tel|phone|mobile|电话|手机)\W{1,3}\d/i;

/** A signature with no sign-off: the last few lines, after a finished message, with a name and a way to reach it. */
function contactBlock(text: string): readonly Stretch[] {
  const end = text.trimEnd().length;
  let [start, lines] = [end, 0];
  for (; lines <= SIGNATURE.lines; lines++) {
    const before = text.lastIndexOf("\n", start - 1);
    const line = text.slice(before + 1, start).trim();
    if (line === "" || (/[.!?。！？]$/.test(line) && !isNameLine(line))) break;
    if (before <= 0 || /^>|[:：]$/.test(line) || !isNameLine(line)) return NOTHING;
    start = before;
  }
  const block = text.slice(start);
  const isBlock = lines > 1 && lines <= SIGNATURE.lines && PERSON.test(block) && CONTACT.test(block);
  return isBlock ? [[start + 1, end]] : NOTHING;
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

/** One of these may be a writer's own words. Several in a paragraph are a lawyer's. */
const LEGAL_PHRASE = anyOf(
  "gi",
  raw`confidentiality (?:notice|note|statement)|disclaimer:|privileged|(?:is|are|be|contains?) (?:strictly )?confidential`,
  raw`intended\s+(?:solely|only|exclusively)|(?:intended|named)\s+(?:recipient|addressee)|notify\s+(?:the\s+sender|us)`,
  raw`(?:this|the)\s+(?:e-?mail|message|communication)\s+(?:and|including)\s+(?:any|its|all)|in\s+error|by\s+mistake|(?:is|strictly)\s+prohibited`,
  raw`originated\s+(?:from\s+)?outside|do\s+not\s+click\s+(?:on\s+)?(?:any\s+)?links`,
  "(?:免责|保密)声明|[本此]邮件[及和含可]|[保机]密(?:信息|资料|内容)|误收|错收|通知发件人|指定的?收件人|仅供.{0,4}参考|仅代表作者|与本[网站]+无关",
);

/** From the sentence with the first legal phrase to the end of the line with the last. */
function disclaimers(text: string): readonly Stretch[] {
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

export const SIGNATURES: readonly Rule[] = [
  {
    kind: "signature",
    cues: ["\n"],
    find: (text) => [...greeting(text), ...signatures(text), ...contactBlock(text)],
  },
  {
    kind: "signature",
    cues: "gards|Best wishes|Sincerely|Yours |Thanks, |Many thanks, |Cheers, |Best, ".split("|"),
    find: matches(RUN_IN_SIGN_OFF),
  },
  {
    kind: "signature",
    cues: "Sent |Typed |Outlook|before printing|自我的|从我的".split("|"),
    find: matches(DEVICE),
  },
  {
    kind: "signature",
    cues: "fidential|FIDENTIAL|cipient|ddressee|ginated|保密|机密|声明".split("|"),
    find: disclaimers,
  },
];
