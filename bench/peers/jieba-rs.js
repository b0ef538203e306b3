// @node-rs/jieba's keywords, timed as interfaces.py times the others.
import { readFileSync } from "node:fs";
import { Jieba, TfIdf } from "@node-rs/jieba";
import { dict, idf } from "@node-rs/jieba/dict.js";

const { first, warmUp, sizes } = JSON.parse(readFileSync(process.argv[2]));
const [jieba, tfidf] = [Jieba.withDict(dict), TfIdf.withDict(idf)];

function timed(texts) {
  const start = performance.now();
  for (const text of texts) tfidf.extractKeywords(jieba, text, 10);
  return (performance.now() - start) / 1000;
}

timed(first);
const firstAt = Date.now() / 1000;
timed(warmUp);
console.log(JSON.stringify({ firstAt, times: sizes.map((trials) => trials.map(timed)) }));
