import { anyOf, matches, type Rule, type Stretch, stretchesOf } from "./rule.ts";

const { raw } = String;

/** One line alone may open with "greater than", or with a face. */
const QUOTED_LINES = /^[ \t]{0,4}>(?:.*(?:\r?\n[ \t]{0,4}>.*){1,500}|(?![=_.<]|\s?[$\d]).*)/gm;

/** Mail programs wrap a long attribution once. An export may have joined all the lines into one. */
const ATTRIBUTION = anyOf(
  "gm",
  raw`^(?:On|Am|Le|El) (?=.{0,60}\d).{5,200}(?:\r?\n.{0,100})?\b(?:wrote|schrieb.{0,100}|a écrit ?|escribió):[ \t]*$`,
  raw`\bOn .{5,40}\d:\d\d.{2,120}? wrote:`,
  raw`^(?=.{0,200}(?:@|\d:\d\d))[^。\n]{1,200}[写寫]道[:：][ \t]*$`,
  raw`在 ?\d{4}[-年/].{3,20}\d:\d\d[^。\n]{1,100}[写寫]道[:：]`,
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
  raw`[-_—]{2,40} ?(?:Original Message|原始[邮郵]件|回复的原邮件) ?[-_—]{2,40}`,
  HEADER_LINES,
  raw`(?:\bFrom|发件人)[:：].{2,100} (?:Sent|Date|发送时间)[:：]`,
);
const FORWARDED = /^.{0,40}(?:Forwarded message|转发的?邮件).{0,40}$/gim;

/** Attributions and headers, and all that follows one whose quotation is not marked line by line. */
function earlierMessages(text: string): Stretch[] {
  const attributions = stretchesOf(ATTRIBUTION, text);
  const unmarked = [
    ...attributions.filter(([, end]) => !/^[ \t]*\r?\n\s*>/.test(text.slice(end, end + 20))),
    ...stretchesOf(EARLIER_MESSAGE, text),
  ];
  if (unmarked.length === 0) return attributions;
  // What opens a text, or is forwarded, is the message itself.
  const forwards = stretchesOf(FORWARDED, text);
  const opening = Math.max(text.search(/\S/), forwards.length > 0 ? forwards[0][1] + 4 : 0);
  const quoted = unmarked.flatMap(([start]): Stretch[] => (start > opening ? [[start, text.length]] : []));
  return [...attributions, ...forwards, ...stretchesOf(HEADERS, text), ...quoted];
}

const SUBJECT_PREFIX = /^(?:(?:(?:re|fwd?|aw|回复|答复|转发)[:：]|\[external\]) ?)+/gi;

export const REPLIES: readonly Rule[] = [
  { kind: "quote", cues: [">"], find: matches(QUOTED_LINES) },
  {
    kind: "quote",
    cues: "wrote:|writes:|写道|寫道|schrieb|écrit|escribió|From:|Von:|De:|De :|-Orig|- Orig|-ORIG|发件人|寄件者|原始|原邮件".split(
      "|",
    ),
    find: earlierMessages,
  },
  {
    kind: "markup",
    cues: "Re:|RE:|Fw|FW|AW:|回复|答复|转发|[EXT|[Ext".split("|"),
    find: matches(SUBJECT_PREFIX),
  },
];
