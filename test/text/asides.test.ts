import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tokenize } from "../../src/index.ts";
import { asidesOf, blankOut, contentOf, isNonAnswer } from "../../src/text/asides/asides.ts";
import { Cues } from "../../src/text/asides/cues.ts";
import { SEEDED } from "../support/strings.ts";

const BODY = "The printer is broken.";

/** For each kind: texts, with their content if that is not BODY. */
const CASES = {
  markup: [
    ["好吃//@小明:同意//@user_1:转发微博", "好吃 同意"],
    ["回复@张三:#地铁故障# 太慢了[允悲][doge]", "#地铁故障# 太慢了"],
    [`RT @bob: ${BODY} via @amy`],
    [`Re: Fwd: ${BODY} :sob:`],
  ],
  quote: [
    [`${BODY}\n\nOn Mon, 3 Jan 2024 at 10:00, Bob <b@example.com> wrote:\n> Lunch?\n> Now?`],
    [`${BODY}\n> Rooms:\n> 12 and 14`],
    [`> Does it work?\n${BODY}`],
    [`${BODY}\nFrom: Bob\nSent: Monday\nSubject: lunch\n\nLunch?`],
    [`${BODY} -----Original Message----- From: Bob Sent: Monday Lunch?`],
    [`${BODY} On Mon, Jan 3, 2024 at 10:00 AM Bob <b@example.com> wrote: > Lunch?`],
    ["打印机坏了\n------ 原始邮件 ------\n发件人: 李四\n\n明天开会", "打印机坏了"],
  ],
  signature: [
    [`Hi team,\n${BODY}\n\nThanks,\nAnn Lee\nOffice Manager | Acme Ltd`],
    [`${BODY}\nAnn Lee\nOffice Manager\n+44 20 5555 1234`],
    [`${BODY} Best regards, Ann Lee, Office Manager`],
    [`${BODY}\nSent from my iPhone`],
    [`${BODY}\nThis email is confidential. If you received it in error, please notify the sender.`],
    ["打印机坏了。\n\n张三\n行政部经理\n电话：13800000000", "打印机坏了。"],
  ],
  code: [
    [`2024-01-03 10:00:00.123 ERROR ${BODY}`],
    [`${BODY} INC0012345 req-7f3a9c trace=9f8c2a7e-1b2c-4d3e-8f4a-a94f3be7c1d0`],
    [`${BODY}\n\tat com.acme.Spool.run(Spool.java:41)\n    at start (/app/spool.js:1:2)`],
    [`Traceback (most recent call last):\n  File "spool.py", line 3, in run\n    go()\n${BODY}`],
  ],
  credit: [
    ["新浪体育讯　火箭队获胜。记者 王明 摄", "火箭队获胜。"],
    ["中新网5月3日电 油价上涨。(责任编辑：王芳)", "油价上涨。"],
    ["【环球网报道 记者 李明】油价上涨", "油价上涨"],
    [`LONDON (Reuters) - ${BODY} (Reporting by Jo Ann; Editing by Bo Li)`],
  ],
};

describe.each(Object.entries(CASES))("%s", (kind, cases) => {
  test.each(cases.map(([text, content = BODY]) => [text, content]))("is set aside in %j", (text, content) => {
    expect(contentOf(text)).toBe(content);
    expect(new Set(asidesOf(text).map((aside) => aside.kind))).toEqual(new Set([kind]));
    expect(contentOf(text, { keepBoilerplate: true })).toBe(text);
  });
});

test.each([
  "Meet @ 5pm, or write to ann@example.com",
  "It said [sic] that the WH-1000XM4 needs KB5034441",
  "> All that I wrote\n> is quoted",
  "Thanks to the nurse, my confidential file was found.",
  "My order is late\nPlease call 555-123-4567",
  "记者了解到，作者的新书来源于生活（作者写得很好，值得买）。",
  "民生银行今日赴港上市聆讯\n",
  "陈数确认婚讯 导演是媒人",
  "他在信中写道：\n我们明天见面。",
])("keeps the writer's own words in %j", (text) => {
  expect(contentOf(text)).toBe(text);
});

test("tokens keep their offsets in the untouched text", () => {
  const text = "RT @bob: night bus [允悲] #late";
  expect(tokenize(text).map(({ start, end }) => text.slice(start, end))).toEqual(["night", "bus", "late"]);
});

test("asides lie in order and apart, and blanking them moves nothing", () => {
  const pieces = Object.values(CASES).flatMap((cases) => cases.flatMap(([text]) => text.split(/(?=\n)/)));
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces, "\n", " "), { maxLength: 8 }), (parts) => {
      const text = parts.join("");
      const asides = asidesOf(text);
      const bounds = [0, ...asides.flatMap(({ start, end }) => [start, end]), text.length];
      expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
      expect(blankOut(text, asides)).toHaveLength(text.length);
    }),
    SEEDED,
  );
});

test("cues are found as a search for each would find them", () => {
  const strings = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom(..."ab:记者"), minLength, maxLength });
  fc.assert(
    fc.property(fc.array(fc.array(strings(1, 4)), { maxLength: 8 }), strings(0, 12), (lists, text) => {
      const found = new Cues(lists).foundIn(text);
      expect(lists.map((_, at) => Boolean((found >> at) & 1))).toEqual(
        lists.map((cues) => cues.some((cue) => text.includes(cue))),
      );
    }),
    SEEDED,
  );
});

test.each([
  ..."N/A|n.a.|-|(blank)|NULL|Did not answer|No comments.|Nothing to add, thanks|Prefer not to say".split(
    "|",
  ),
  ..."无|無。|暂无评价|没有意见|此用户没有填写评论|此用户未及时做出评价，系统默认好评！".split("|"),
])("%s is a non-answer", (text) => {
  expect(isNonAnswer(text, {})).toBe(true);
  expect(isNonAnswer(text, { keepBoilerplate: true })).toBe(false);
});

test.each([
  "",
  "👍",
  "Good",
  "No parking",
  "They did not answer the phone",
  "Nothing works",
  "没有筷子",
  "无语",
])("%j is no placeholder", (text) => expect(isNonAnswer(text, {})).toBe(false));
