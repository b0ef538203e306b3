/** The stop words that a name may have, by where they stand. A corpus keeps no stop words, so they are read off the text. */

const oneOf = (words: string) => `(?:${words.split(/\s+/).join("|")})`;

const ENGLISH_LINK = oneOf(`a an the my of to for on in at by with from about up out off
  is are was were be been has have had very too so still get got`);
const DEGREE = oneOf("很 太 挺 真 非常 特别 比较 有点 十分 超级 超 好");

/** All that stands between two content words, as in "source of my funds" and 送餐太慢. */
export const LINK = new RegExp(
  `^(?: (?:${ENGLISH_LINK} ){0,3}| (?:and|or) (?:the )?|[也都还]?(?:${DEGREE}|[的得了和与到才就])?)$`,
  "i",
);

/** What finishes a phrase, as in "top up", "easy to use", 态度很好 and 汤洒了. The last group is the word that matters. */
export const ENDING = new RegExp(
  `^(?: (up|out|off|down|back|well|to use)(?![\\w'’-])|[也都还]?${DEGREE}?([好大小多了])(?![\\u3400-\\u9fff]))`,
  "i",
);

/** What makes a statement or question of an adjective, as in "how long", "too slow" and 太慢. */
export const OPENING = new RegExp(`(?:\\b(?:how|too) |${DEGREE})$`, "i");

/** What counts a Chinese unit, as in 两个小时. */
export const QUANTITY = /(?:[一两二三四半]|(?<![\d.])\d)个[多半]?$/;

export const CONJUNCTION = / (?:and|or) |[和与]/i;
