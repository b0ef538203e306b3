"""The peers of bench/scale.js."""

import json
import time

import numpy as np
from harness import main
from topics import bertopic, lsa, read_texts, spaced


def bertopic_labels(path, out):
    texts = spaced(read_texts(path))
    with open(out, "w") as file:
        json.dump([int(topic) for topic in bertopic(texts, lsa(texts))], file)


def exact_neighbours(npy, step, k):
    """For every `step`-th vector, the cosine of its k-th nearest other."""
    vectors = np.load(npy)
    rows = np.arange(0, len(vectors), int(step))
    cosines = vectors[rows] @ vectors.T
    cosines[np.arange(len(rows)), rows] = -2
    return np.partition(cosines, -int(k), axis=1)[:, -int(k)].tolist()


def nn_descent(npy, step, k):
    """pynndescent as UMAP calls it, once compiled: its time, and its neighbours' cosines for every `step`-th vector."""
    from umap.umap_ import nearest_neighbors

    def search(vectors):
        return nearest_neighbors(vectors, int(k) + 1, "cosine", {}, True, None, low_memory=False)[0]

    vectors = np.load(npy)
    search(vectors[:5000])
    start = time.perf_counter()
    found = search(vectors)
    seconds = time.perf_counter() - start
    rows = range(0, len(vectors), int(step))
    return {"seconds": seconds, "cosines": [(vectors[found[row][found[row] != row][: int(k)]] @ vectors[row]).tolist() for row in rows]}


if __name__ == "__main__":
    main(globals())
