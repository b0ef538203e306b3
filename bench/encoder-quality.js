import { distilStatic, fitLsa, fitTfidf, fitTopics, fitWhitening, loadEncoder } from "../dist/index.js";
import { fullTexts } from "../dist/text/document.js";
import { sentencesOf, spearman } from "./sentence-pairs.js";
import { printTable, readRecords, warm } from "./support.js";
import { score } from "./topic-quality.js";

const MODELS = {
  en: "sentence-transformers/all-MiniLM-L6-v2",
  zh: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
};
const PAIRS = ["en/stsb-test", "zh/stsb-test", "zh/lcqmc-test"];
const CORPORA = ["en/bbc", "en/20ng", "zh/news", "zh/thucnews-titles"];

/** For each kind of encoder, a function that makes it for a language. What needs fitting is fitted to the texts. */
async function makers(cache) {
  const neural = { en: await loadEncoder(MODELS.en, { cache }), zh: await loadEncoder(MODELS.zh, { cache }) };
  return {
    tfidf: async (_, texts) => (await fitTfidf(texts)).encoder,
    lsa: async (_, texts) => (await fitLsa(texts)).encoder,
    static: (language, texts) => distilStatic(texts, neural[language]),
    neural: (language) => neural[language],
    whitened: (language, texts) => fitWhitening(texts, neural[language]),
  };
}

export default async function encoderQuality(pathOf) {
  const rows = [];
  for (const [kind, make] of Object.entries(await makers(true))) {
    const cells = [];
    for (const name of PAIRS) {
      const pairs = readRecords(pathOf(name));
      cells.push((await spearman(await make(name.slice(0, 2), sentencesOf(pairs)), pairs)).toFixed(1));
    }
    for (const name of CORPORA) {
      const records = readRecords(pathOf(name));
      const encoder =
        kind === "tfidf" || kind === "lsa" ? kind : await make(name.slice(0, 2), fullTexts(records));
      cells.push(score(pathOf(name), await fitTopics(records, { encoder })).ami.toFixed(2));
    }
    rows.push([kind, ...cells]);
  }
  printTable(["Encoder", ...PAIRS, ...CORPORA], rows);
}

/** Texts a second for the same encoders, without the cache. */
export async function printRates(pathOf) {
  const rows = [];
  for (const [kind, make] of Object.entries(await makers(false))) {
    const cells = [];
    for (const language of ["en", "zh"]) {
      const texts = [...new Set(sentencesOf(readRecords(pathOf(`${language}/stsb-test`))))];
      const encoder = await make(language, texts);
      cells.push(
        Number((texts.length / (await warm(() => encoder.encode(texts), 2)).seconds).toPrecision(2)),
      );
    }
    rows.push([kind, ...cells]);
  }
  printTable(["STS-B sentences a second", "English", "Chinese"], rows);
}
