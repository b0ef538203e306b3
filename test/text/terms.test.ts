import { describe, expect, test } from "vitest";
import { keywords, tokenize } from "../../src/index.ts";
import { coreOf } from "../../src/text/words/terms.ts";

const terms = (text) => tokenize(text).flatMap(({ term, stop }) => (stop ? [] : [term]));
const hasTerms = (text, expected) => expect(terms(text).join("|")).toBe(expected);

describe("negation", () => {
  test.each([
    ["The staff were not very friendly and never helpful", "staff|¬friendly|¬helpful"],
    ["It isn't even remotely fresh", "¬fresh"],
    ["NOT at all clean", "¬clean"],
    ["no refund, dont like it", "¬refund|¬like"],
    ["It no longer works", "¬work"],
    ["It wasn’t clean or comfortable", "¬clean|¬comfortable"],
    ["neither clean nor quiet", "¬clean|¬quiet"],
    ["Nobody was helpful", "¬helpful"],
    ["No one answered", "¬answered"],
    ["I didn't feel safe", "¬safe"],
    ["I don't think it is good", "¬good"],
    ["I can't find my new card", "¬find|new|card"],
    ["Das Zimmer war nicht sauber und der Flur auch", "zimmer|¬sauber|flur"],
    ["一点也不好吃", "¬好吃"],
    ["不太新鲜，不是很干净，谈不上热情", "¬新鲜|¬干净|¬热情"],
    ["没给筷子，尚未发货，无法登录", "¬筷子|¬发货|¬登录"],
    ["不划算，不准时，不好用", "¬划算|¬准时|¬好用"],
    ["不是很甜", "¬甜"],
    ["味道不好", "味道|¬好"],
    ["不新鮮", "¬新鲜"],
  ])("stays with its word in: %s", hasTerms);

  test.each([
    "not only clean but cheap",
    "No, clean it",
    "nothing but praise",
    "I can't wait, no doubt",
    "I can't recommend it enough",
    "why not try",
    "味道不错",
    "不得不说好吃",
    "不仅好吃，不仅仅便宜",
    "不是不好吃",
    "新鲜不新鲜",
    "无锡的无人机和不锈钢",
    "好吃不 贵",
  ])("is not in: %s", (text) => {
    expect(terms(text).filter((term) => term.startsWith("¬"))).toEqual([]);
  });

  test("spans the words as they were written", () => {
    expect(tokenize("Room: not very clean or quiet").slice(1)).toEqual([
      { text: "not very clean", start: 6, end: 20, term: "¬clean", stop: false },
      { text: "or", start: 21, end: 23, term: "or", stop: true },
      { text: "quiet", start: 24, end: 29, term: "¬quiet", stop: false },
    ]);
  });

  test("is never lost from a keyword", () => {
    const found = keywords("The room was not clean or quiet. The hall was not clean or quiet.", {
      method: "tfidf",
    });
    const verdicts = found.map(({ text }) => text).filter((text) => /clean|quiet/.test(text));
    expect(verdicts.sort()).toEqual(["not clean", "not clean or quiet"]);
  });
});

describe("terms", () => {
  test.each([
    ["A股和B 股", "a股|b股"],
    ["维生素D和维生素 C", "维生素d|维生素c"],
    ["hepatitis B and type 2 asthma", "hepatitis b|type 2|asthma"],
    ["小米14续航，小米 15 发布", "小米14|续航|小米15|发布"],
    ["Windows 11, Python 3.12, Boeing 737", "window 11|python 3.12|boeing 737"],
    ["iPhone 15 or iPhone15", "iphone 15|iphone 15"],
    ["玛尔塔·韦斯特伦德和约翰·F·肯尼迪", "玛尔塔·韦斯特伦德|约翰·f·肯尼迪"],
    ["新能\u200b源", "新能源"],
    ["elec-\ntricity, bat\u00adtery, well-\nknown", "electricity|battery|well-known"],
  ])("are whole in: %s", hasTerms);

  test.each([
    ["The queue took a driver 3 hours", "queue|driver|3|hour"],
    ["report 12 March", "report|12|march"],
    ["订单12点送到，米饭3块钱", "订单|12|送到|米饭|3|块钱"],
    ["北京·上海", "北京|上海"],
  ])("take no mere neighbour in: %s", hasTerms);

  test("have a plain word at their core", () => {
    expect(["¬clean", "小米14", "window 11", "约翰·肯尼迪", "clean"].map(coreOf)).toEqual([
      "clean",
      "小米",
      "window",
      "肯尼迪",
      undefined,
    ]);
  });

  test("include a run that the text keeps repeating", () => {
    expect(
      terms("大模型很贵。训练大模型要算力。他们开源了大模型。").filter((term) => /模型/.test(term)),
    ).toEqual(Array(3).fill("大模型"));
    expect(terms("大模型很贵。")).toContain("模型");
  });

  test("leave out fillers, weekdays and titles", () => {
    hasTerms("这部电影有点长，下次以后周末", "电影|长|周末");
    hasTerms("Sen. Warren spoke on Tuesday", "warren|spoke");
  });
});

describe("other languages", () => {
  const kept = (text) => tokenize(text).flatMap((token) => (token.stop ? [] : [token.text]));

  test.each([
    ["駅の近くに新しい病院ができました", "駅|近く|新しい|病院"],
    ["佢哋嘅奶茶賣晒咗", "奶茶|賣|晒"],
    ["L'école de la ville est dans l'impasse", "école|ville|impasse"],
    ["El servicio fue muy lento y la comida estaba fría", "servicio|lento|comida|fría"],
    ["Der Stadtrat hat für den Radweg gestimmt", "Stadtrat|Radweg|gestimmt"],
    ["Die hard fans love the man of war", "Die|hard|fans|love|man|war"],
  ])("lose only their own stop words: %s", (text, expected) => {
    expect(kept(text).join("|")).toBe(expected);
  });
});
