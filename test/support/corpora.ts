import { range } from "../../src/core/arrays.ts";
import { randomSource } from "../../src/core/random.ts";

const list = (text) => text.split(",");

export const THEMES = {
  english: [
    "rocket,rockets,orbit,NASA,launch,satellite,astronaut,moon,space station,telescope,comet,gravity",
    "recipe,recipes,flour,oven,butter,olive oil,garlic,bake,dough,sauce,onion,pepper",
    "goal,goals,striker,referee,penalty,league,coach,stadium,World Cup,defender,keeper,tackle",
    "bank,banks,loan,interest rate,inflation,mortgage,bond,investor,currency,credit,deposit,dividend",
  ].map(list),
  chinese: [
    "火箭,卫星,轨道,发射,航天员,月球,空间站,望远镜,彗星,引力,飞船,探测器",
    "菜谱,面粉,烤箱,黄油,大蒜,酱油,洋葱,辣椒,饺子,米饭,豆腐,厨师",
    "进球,前锋,裁判,点球,联赛,教练,球场,世界杯,后卫,门将,球迷,冠军",
    "银行,贷款,利率,通胀,债券,投资者,货币,信用,存款,股息,基金,汇率",
  ].map(list),
};

const FILLERS = {
  english: list("the,of,and,to,with,in,today,people,report,year,time,group"),
  chinese: list("的,了,和,在,是,我们,记者,时间,报道,方面,情况,消息"),
};

/** Texts that each mix one theme's words with words common to all. Text i has theme i mod 4. */
export function themedTexts(count, language = "english", seed = 1) {
  const random = randomSource(seed);
  const pick = (words) => words[Math.floor(random() * words.length)];
  return range(count).map((index) =>
    range(24)
      .map(() => pick(random() < 0.5 ? THEMES[language][index % 4] : FILLERS[language]))
      .join(language === "english" ? " " : ""),
  );
}

export const themesOf = (texts) => texts.map((_, index) => index % 4);

/** Word vectors in which each theme, in both languages, has a direction of its own. */
export function themeVectors() {
  const vectors = new Map();
  for (const [theme, words] of [...THEMES.english.entries(), ...THEMES.chinese.entries()]) {
    for (const word of words.join(" ").split(" ")) {
      vectors.set(
        word,
        Float32Array.from(range(5), (axis) => (axis === theme ? 1 : axis === 4 ? word.length / 20 : 0)),
      );
    }
  }
  return { dimensions: 5, size: vectors.size, vectors, vectorOf: (word) => vectors.get(word) };
}

export const themeVectorFile = () =>
  [...themeVectors().vectors].map(([word, vector]) => `${word} ${vector.join(" ")}\n`).join("");
