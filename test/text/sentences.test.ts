import fc from "fast-check";
import { expect, test } from "vitest";
import { sentences } from "../../src/index.ts";
import { awkwardText, SEEDED } from "../support/strings.ts";

// A bar marks each boundary.
test.each([
  "It rained. |We stayed in! |Did you? |Yes",
  "Dr. Li met Mr. J. K. Smith at 3.30 p.m. on Jan. 5. |They paid $4.50, e.g. for tea.",
  "She moved to the U.S. |Then the U.S. Senate met.",
  'He said, "Stop." |Nobody did. |"Why?" she asked.',
  "See No. 5 and Fig. 2. |No. |It is wrong... but close.",
  "It took 20 ms. |I live on Main St. |The house is in St. Louis. |Yahoo! is a company.",
  "他说：“今天下雨。我不去了。”|大家都走了。",
  "Node.js is fast. |it is lower case. |so is this.",
  "他说：“今天下雨了。”|我们没有出门！|真的吗？|是的",
  "他喊着“快跑！”的口号。|《你好吗？》是一本书。",
  "增长了3.5%。|GPT-4 works well. |很好!|对吧?",
  "Results\n\n|They were good.\r\n|Very good.",
  "Shopping\n|- milk and eggs\n|- bread\n|1. Go out.\n|2. Come back.",
  "The committee met on Tuesday to discuss the budget for\nthe coming year, and heard from the director of the\nNational Library about its plans for a new building in\nLondon. |It will meet again.",
  "本次会议讨论了明年的预算安排以及图书馆新馆的建\n设计划，与会代表认为该计划符合城市发展的长远需\n要。|会议还听取了关于教育和医疗改革进展情况的专\n题报告。",
  "ANN: so where are we with the launch\n|BOB: nearly there\n|ANN: good",
  "It opened in 1931.[1] |It was widened.[2][3] |Trams ran.[citation needed] |Buses remain.² |They are red.",
  "大桥于1931年通车。[1]|桥面后来拓宽。【2】|电车已经停运。",
  "1. Open the valve. |2. Wait a minute. |3. Close it.",
  "Do this: 1. Open the valve |2. Wait |3. Close it. |I gave it a 1. |The food got a 2. |Never again.",
  "缺点：1、房间小；|2、隔音差。|地铁有1、2、3号线。",
  "I waited an hour.|The food was cold.|Nobody came!|I left.|they never rang.",
  "Call System.Console.WriteLine or java.lang.String at Amazon.Com today. |Use Node.js or file.Open() there.",
  "یہ کتاب اچھی ہے۔ |میں نے اسے پڑھا۔ |यह अच्छी है। |Լավ է։ |ጥሩ ነው።",
  "本文提出一种方法．|精度为９５．５％．|これは本です．|次の文です．",
  "馬克．吐溫是作家。|他很有名。",
  "张三：我们今天讨论一下预算\n|李四：好的",
])("splits %j", (marked) => {
  const expected = marked.split("|").map((sentence) => sentence.trim());
  expect(sentences(marked.replaceAll("|", "")).map(({ text }) => text)).toEqual(expected);
});

test("sentences slice the original, and leave out only space", () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const found = sentences(text);
      for (const sentence of found) expect(text.slice(sentence.start, sentence.end)).toBe(sentence.text);
      const squeeze = (string) => string.replace(/\s/g, "");
      expect(squeeze(found.map((sentence) => sentence.text).join(""))).toBe(squeeze(text));
    }),
    SEEDED,
  );
});
