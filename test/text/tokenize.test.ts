import fc from "fast-check";
import { expect, test } from "vitest";
import { tokenize } from "../../src/index.ts";
import { awkwardText, SEEDED } from "../support/strings.ts";

const words = (text, options) => tokenize(text, options).map((token) => token.text);
const terms = (text, options) => tokenize(text, options).map((token) => token.term);
const kept = (text, options) => tokenize(text, options).flatMap((token) => (token.stop ? [] : [token.text]));

test.each([
  ["GPT-4 beats Node.js, C++ and C# by 3.5%.", "GPT-4|beats|Node.js|C++|and|C#|by|3.5%"],
  ["我用GPT-4和Node.js写C++，提速3.5%。", "我|用|GPT-4|和|Node.js|写|C++|提速|3.5%"],
  ["臺灣的自然語言處理", "臺灣|的|自然語言|處理"],
  ["AT&T paid $1,000,000 in the U.S. today", "AT&T|paid|1,000,000|in|the|U.S.|today"],
  ["the end.Next one--really", "the|end|Next|one|really"],
  [
    "Größe naïve привет мир γειά 안녕 하세요 नमस्ते مرحبا",
    "Größe|naïve|привет|мир|γειά|안녕|하세요|नमस्ते|مرحبا",
  ],
  ["a&nbsp;b&nbsp&amp;caf&eacute; <br/>c", "a|b|caf&eacute;|c"],
  ["\x1b[1;32mpassed\x1b[0m in \x1bten", "passed|in|ten"],
  ["see https://example.com/a?b=c, www.example.org or ann@example.com", "see|or"],
  ["见http://example.com/a的说明", "见|的|说明"],
  ["ＧＰＴ－４提升３．５％", "ＧＰＴ－４|提升|３．５％"],
  ["中方愿同各方合作", "中方|愿|同|各方|合作"],
])("cuts %s", (text, expected) => {
  expect(words(text)).toEqual(expected.split("|"));
});

test.each([
  "topic Topics TOPIC topic's",
  "city cities",
  "movie movies",
  "box boxes",
  "class classes",
  "virus viruses",
  "cache caches",
  "GPU GPUs",
  "analysis analyses",
  "child children",
  "ＧＰＴ－４ gpt-4",
  "café caf&eacute; cafe\u0301",
  "电脑 電腦",
  "US U.S.",
])("gives one term to: %s", (text) => {
  expect(new Set(terms(text)).size).toBe(1);
});

test.each(["news new", "AIDS aid", "US us", "plane plan", "C++ C#"])("keeps apart: %s", (text) => {
  expect(new Set(terms(text)).size).toBe(2);
});

test("marks stop words, but not subjects", () => {
  expect(kept("It's the computer research that we don't do")).toEqual(["computer", "research"]);
  expect(kept("這是我們的研究")).toEqual(["研究"]);
});

test("takes the user's stop words in any form, phrases included", () => {
  const stopWords = ["Widget", "best regards", "客户服务", "中"];
  expect(kept("widgets, best offer, Best regards 客戶服務 中国", { stopWords })).toEqual([
    "best",
    "offer",
    "中国",
  ]);
});

test("keeps the user's terms whole in any case, width and script", () => {
  const dictionary = ["machine learning", "A/B test", ".NET", "文脉工具", "R", "3D打印"];
  expect(
    words("Machine  Learning, a/b test, .NET, 用文脈工具做３Ｄ打印 in R or Rust", { dictionary }),
  ).toEqual("Machine  Learning|a/b test|.NET|用|文脈工具|做|３Ｄ打印|in|R|or|Rust".split("|"));
});

test("tokens lie in order and apart, and every letter of plain text is in one", () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      let end = 0;
      let skipped = "";
      for (const token of tokenize(text, { dictionary: ["the cat"] })) {
        expect(token.start).toBeGreaterThanOrEqual(end);
        expect(token.end).toBeGreaterThan(token.start);
        skipped += text.slice(end, token.start);
        end = token.end;
      }
      expect(end).toBeLessThanOrEqual(text.length);
      if (!/[&<@]|http|www/.test(text)) expect(skipped + text.slice(end)).not.toMatch(/[a-z\u4e00-\u9fff]/i);
    }),
    SEEDED,
  );
});
