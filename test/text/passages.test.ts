import fc from "fast-check";
import { expect, test } from "vitest";
import { passages } from "../../src/text/sentences/passages.ts";
import { awkwardText, SEEDED } from "../support/strings.ts";

// A bar marks each boundary.
test.each([
  "Staff were kind. |The food was cold. |I waited four hours.",
  "The nurses were lovely |but parking is expensive.",
  "The pizza was great |and the service was slow.",
  "Friendly staff, |clean rooms, |terrible breakfast",
  "The room was clean. |However, the shower leaked.",
  "We had fish and chips, bread and butter.",
  "I have nothing but praise for the doctors, who were kind to my mother.",
  "If the weather is good, the garden is open.",
  "It cost 1,200 dollars; |the delivery was late.",
  "菜的味道不错，|但是送餐太慢了，结果饭都凉了。",
  "房间很干净 |早餐品种太少",
  "环境不错，|服务很好，|量大",
  "Great food |and friendly service.",
  "因为天气不好，飞机晚点了。",
  "价格便宜，|不过，包装破了",
  "哈哈，好吃，真的",
])("cuts %j", (marked) => {
  const expected = marked.split("|").map((passage) => passage.trim());
  expect(passages(marked.replaceAll("|", "")).map(({ text }) => text)).toEqual(expected);
});

test("passages slice the original, and leave out only space", () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const found = passages(text);
      for (const passage of found) expect(text.slice(passage.start, passage.end)).toBe(passage.text);
      const squeeze = (string) => string.replace(/\s/g, "");
      expect(squeeze(found.map((passage) => passage.text).join(""))).toBe(squeeze(text));
    }),
    SEEDED,
  );
});
