"""The baselines of article matching: logistic regression on whole texts, and TF-IDF agglomerative clustering."""

import itertools
import re
import time
from collections import Counter

import jieba
import numpy as np
from harness import is_chinese, main, read_json, read_records
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, normalize

jieba.setLogLevel("ERROR")


def similarities(texts):
    """Makes a function that gives six similarities of pairs of rows: TF-IDF and TF cosines, BM25, Jaccard, Ochiai, containment."""
    if is_chinese(texts):
        vectorizer = CountVectorizer(analyzer=lambda text: [w for w in jieba.cut(text) if re.match(r"\w\w", w)])
    else:
        vectorizer = CountVectorizer(stop_words="english")
    counts = vectorizer.fit_transform(texts).astype(float)
    weighting = TfidfTransformer(sublinear_tf=True).fit(counts)
    tfidf, tf, held = weighting.transform(counts), normalize(counts), counts.sign()
    saturated = counts.copy()
    saturated.data = weighting.idf_[counts.indices] * counts.data / (counts.data + 1.5)

    def of(a, b):
        dot = lambda x, rows, y, others: np.asarray(x[rows].multiply(y[others]).sum(axis=1)).ravel()
        shared, size_a, size_b = dot(held, a, held, b), dot(held, a, held, a), dot(held, b, held, b)
        bm25 = (dot(held, a, saturated, b) + dot(held, b, saturated, a)) / (dot(held, a, saturated, a) + dot(held, b, saturated, b))
        overlaps = [shared / size for size in (size_a + size_b - shared, np.sqrt(size_a * size_b), np.minimum(size_a, size_b))]
        return np.column_stack([dot(tfidf, a, tfidf, b), dot(tf, a, tf, b), bm25, *overlaps])

    return of


def logistic(docs_path, train_path, test_path):
    documents = read_records(docs_path)
    rows = {document["id"]: row for row, document in enumerate(documents)}
    of = similarities([document["text"] for document in documents])

    def examples(path):
        pairs = read_records(path)
        return of([rows[p["a"]] for p in pairs], [rows[p["b"]] for p in pairs]), [p["label"] for p in pairs]

    return 100 * make_pipeline(StandardScaler(), LogisticRegression()).fit(*examples(train_path)).score(*examples(test_path))


def b_cubed(gold, found):
    both, in_gold, in_found = Counter(zip(gold, found)), Counter(gold), Counter(found)
    precision = np.mean([both[pair] / in_found[pair[1]] for pair in zip(gold, found)])
    recall = np.mean([both[pair] / in_gold[pair[0]] for pair in zip(gold, found)])
    return {"precision": 100 * precision, "recall": 100 * recall, "f1": 200 * precision * recall / (precision + recall)}


def score_events(path):
    return b_cubed(*read_json(path))


def agglomerative(dev_path, *other_paths):
    """Chooses the weighting, the linkage and the threshold on the development topics, and scores the others with them."""

    def cluster(documents, ngrams, sublinear, linkage, thresholds):
        vectorizer = TfidfVectorizer(stop_words="english", ngram_range=(1, ngrams), sublinear_tf=sublinear)
        vectors = vectorizer.fit_transform(document["text"] for document in documents)
        distances = 1 - (vectors @ vectors.T).toarray()
        gold = [document["event"] for document in documents]
        for threshold in thresholds:
            model = AgglomerativeClustering(None, metric="precomputed", linkage=linkage, distance_threshold=threshold)
            yield b_cubed(gold, model.fit_predict(distances)), threshold

    dev = read_json(dev_path)
    tried = [
        (scores["f1"], settings, threshold)
        for settings in itertools.product((1, 2), (False, True), ("average", "complete"))
        for scores, threshold in cluster(dev, *settings, np.arange(0.6, 1, 0.01))
    ]
    best, settings, threshold = max(tried)
    others = [scores for path in other_paths for scores, _ in cluster(read_json(path), *settings, [threshold])]
    return {"dev": best, "settings": [*settings, round(threshold, 2)], "others": others}


def agglomerative_seconds(path):
    texts = read_json(path)
    start = time.perf_counter()
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(texts)
    model = AgglomerativeClustering(None, metric="precomputed", linkage="average", distance_threshold=0.8)
    model.fit_predict(1 - (vectors @ vectors.T).toarray())
    return time.perf_counter() - start


if __name__ == "__main__":
    main(globals())
