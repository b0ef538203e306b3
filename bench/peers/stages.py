"""The reference libraries of single stages, on the same input as ours."""

import hdbscan
import numpy as np
import umap
from harness import main, read_json, warm
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_matrix
from scipy.sparse.linalg import svds
from sklearn.decomposition import TruncatedSVD
from sklearn.metrics import pairwise_distances
from sklearn.metrics.cluster import contingency_matrix


def trustworthiness(vectors, points, k=15, queries=2000):
    """scikit-learn's measure, from some of the points to all, since all pairs would not fit in memory."""
    rows = np.random.default_rng(0).permutation(len(vectors))[:queries]
    before = pairwise_distances(vectors[rows], vectors, metric="cosine")
    after = pairwise_distances(points[rows], points)
    before[range(len(rows)), rows] = after[range(len(rows)), rows] = np.inf
    ranks = np.take_along_axis(before.argsort().argsort() + 1, after.argsort()[:, :k], axis=1)
    return 1 - 2 * np.maximum(ranks - k, 0).sum() / (len(rows) * k * (2 * len(vectors) - 3 * k - 1))


def compare(npy, results):
    ours = read_json(results)
    vectors = np.load(npy)
    points = np.reshape(ours["points"], (-1, 5))

    umap_seconds, theirs = warm(lambda: umap.UMAP(n_components=5, min_dist=0, metric="cosine").fit_transform(vectors), 1)
    exact = hdbscan.HDBSCAN(10, approx_min_span_tree=False, algorithm="prims_kdtree").fit(points)
    table = contingency_matrix(ours["labels"], exact.labels_)

    tfidf = csr_matrix(tuple(ours["tfidf"]))
    true_values = np.sort(svds(tfidf, 256, return_singular_vectors=False))[::-1]
    estimate = TruncatedSVD(256, random_state=0).fit(tfidf).singular_values_
    return {
        "trustworthiness": [trustworthiness(vectors, points), trustworthiness(vectors, theirs)],
        "umapSeconds": umap_seconds,
        "sameLabels": table[linear_sum_assignment(-table)].sum() / len(points),
        "treeDifference": np.abs(exact.single_linkage_tree_.to_numpy()[:, 2] - ours["edges"]).max(),
        "hdbscanSeconds": warm(lambda: hdbscan.HDBSCAN(10).fit(points), 1)[0],
        "singularValueErrors": [np.abs(ours["singularValues"] / values - 1).max() for values in (estimate, true_values)],
    }


if __name__ == "__main__":
    main(globals())
