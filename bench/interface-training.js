// The features of interface-features.js that fit or train a model, and the one that needs a trained model.
import { rmSync } from "node:fs";
import * as wenmai from "../dist/index.js";
import { readRecords, scratch } from "./support.js";
import { DISTILBERT } from "./training-data.js";

export const MINI = "sentence-transformers/all-MiniLM-L6-v2";
export const MINI_INT8 = "Xenova/all-MiniLM-L6-v2";

export function emptyFolder() {
  rmSync(scratch("interfaces-model"), { recursive: true, force: true });
  return scratch("interfaces-model");
}

/** The arguments of `wenmai train`, from what follows those words. */
const train = (line) => (file) => ["train", ...line.split(" "), file, "--out", emptyFolder()];

export function trainingFeatures(pathOf, { corpus, headlines }) {
  const entailments = () =>
    readRecords(pathOf("en/snli-triplets")).map(({ anchor, positive }) => ({ a: anchor, b: positive }));

  const overMini = async (method, fit, peer) => {
    const encoder = await wenmai.loadEncoder(MINI);
    return {
      items: headlines(),
      unit: "headline",
      smallest: 50,
      usual: 150,
      library: (texts) => fit(texts, encoder),
      cli: train(`${method} --encoder ${MINI} --no-cache`),
      peer,
    };
  };
  const contrastive = (method, fit, peer) => ({
    items: headlines(),
    unit: "headline",
    smallest: 32,
    usual: 64,
    library: (texts) => fit(texts, { encoder: MINI, batchSize: 16, out: emptyFolder() }),
    cli: train(`${method} --encoder ${MINI} --batch-size 16`),
    peer,
  });

  return {
    "train lsa": () => ({
      ...corpus(),
      library: (texts) => wenmai.fitLsa(texts, { minDocuments: 2 }),
      cli: train("lsa --min-documents 2"),
      peer: { name: "scikit-learn", python: "lsa" },
    }),
    "train whitening": () =>
      overMini("whitening", wenmai.fitWhitening, {
        name: "ONNX Runtime int8 and scikit-learn",
        python: "whitening",
        setting: MINI_INT8,
      }),
    "train flow": () => overMini("flow", wenmai.fitFlow),
    // Its time goes into the vocabulary, whatever the texts.
    "train static": async () => ({
      ...(await overMini("static", wenmai.distilStatic, {
        name: "Model2Vec",
        python: "static",
        setting: MINI,
      })),
      usual: undefined,
    }),
    "train simcse": () =>
      contrastive("simcse", wenmai.trainSimcse, { name: "PyTorch", python: "simcse", setting: MINI }),
    "train esimcse": () => contrastive("esimcse", wenmai.trainEsimcse),
    "train simbert": () => ({
      items: entailments(),
      unit: "pair",
      smallest: 20,
      usual: 32,
      library: (pairs) => wenmai.trainSimbert(pairs, { encoder: DISTILBERT, epochs: 1, out: emptyFolder() }),
      cli: train(`simbert --encoder ${DISTILBERT} --epochs 1`),
    }),
    async paraphrase() {
      const [pairs, out] = [entailments(), emptyFolder()];
      await wenmai.trainSimbert(pairs.splice(-640), { encoder: DISTILBERT, epochs: 1, out });
      return {
        items: [...new Set(pairs.map(({ b }) => b))],
        unit: "sentence",
        library: ([text]) => wenmai.paraphrase(text, { encoder: out }),
        cli: (_, [text]) => ["paraphrase", text, "--encoder", out],
      };
    },
    "train matcher"() {
      const texts = new Map(readRecords(pathOf("en/ecb-docs")).map(({ id, text }) => [id, text]));
      return {
        items: readRecords(pathOf("en/ecb-pairs-train")).map(({ a, b, label }) => ({
          a: texts.get(a),
          b: texts.get(b),
          label,
        })),
        unit: "pair",
        smallest: 100,
        usual: 400,
        library: (pairs) => wenmai.trainMatcher(pairs),
        cli: train("matcher --pairs"),
        peer: { name: "six similarities and logistic regression", python: "matcher" },
      };
    },
  };
}
