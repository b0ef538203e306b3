import { reachabilityTree } from "../dist/cluster/spanning-tree.js";
import { fitLsa, fitTfidf, hdbscan, readVectors, umap } from "../dist/index.js";
import { peer, printTable, readRecords, saveJson, scratch, seconds, warm } from "./support.js";

/** Compares each stage's output with its reference library's, on real data. */
export default async function stageParity(pathOf) {
  const rows = [];
  for (const name of ["en/bbc", "zh/news", "en/20ng"]) {
    const npy = scratch("lsa.npy");
    peer("topics", "save_vectors", pathOf(name), npy, "without zeros");
    const vectors = await readVectors(npy);
    const layout = await warm(() => umap(vectors), 1);
    const clustering = await warm(() => hdbscan(layout.result), 1);
    const texts = readRecords(pathOf(name)).map(({ text }) => text);
    const { offsets, columns, values } = (await fitTfidf(texts, { minDocuments: 2 })).vectors;
    const ours = {
      points: [...layout.result.data],
      edges: reachabilityTree(layout.result, 10).map(({ distance }) => distance),
      labels: [...clustering.result.labels],
      tfidf: [values, columns, offsets].map((array) => [...array]),
      singularValues: (await fitLsa(texts, { minDocuments: 2 })).singularValues,
    };
    const found = peer("stages", "compare", npy, saveJson(ours));
    rows.push([
      name,
      found.trustworthiness.map((value) => value.toFixed(3)).join(" / "),
      `${seconds(layout.seconds)} / ${seconds(found.umapSeconds)}`,
      `${(100 * found.sameLabels).toFixed(2)}%`,
      found.treeDifference.toExponential(0),
      `${seconds(clustering.seconds)} / ${seconds(found.hdbscanSeconds)}`,
      found.singularValueErrors.map((value) => `${(100 * value).toFixed(1)}%`).join(" / "),
    ]);
  }
  printTable(
    [
      "Corpus",
      "UMAP trustworthiness",
      "UMAP time",
      "Same HDBSCAN label",
      "Edge lengths differ by",
      "HDBSCAN time",
      "Singular values, worst gap to scikit-learn / to exact",
    ],
    rows,
  );
}
