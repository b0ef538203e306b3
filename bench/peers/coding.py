"""Logistic regressions that learn the codes from their names and the coded rows."""

import numpy as np
from harness import is_chinese, main, read_json
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression


def ngrams(texts):
    sizes = (1, 2) if is_chinese(texts) else (2, 5)
    return TfidfVectorizer(analyzer="char_wb", ngram_range=sizes, sublinear_tf=True).fit_transform(texts)


def minilm(texts):
    from sentence_transformers import SentenceTransformer

    name = "paraphrase-multilingual-MiniLM-L12-v2" if is_chinese(texts) else "all-MiniLM-L6-v2"
    return SentenceTransformer(f"sentence-transformers/{name}").encode(texts, normalize_embeddings=True)


def predict(task, vectors):
    """Where a row can have several codes, the threshold is the best one for the scored rows, which favours the peer."""
    rows, codes = task["rows"], task["codes"]
    truth = np.array([[code in row["labels"] for code in codes] for row in rows])
    taught = [(row, code) for row in task["given"] for code in np.flatnonzero(truth[row])]
    taught += [(len(rows) + code, code) for code in range(len(codes))]
    places, targets = zip(*taught)
    model = LogisticRegression(C=10, class_weight="balanced", max_iter=1000).fit(vectors[list(places)], targets)
    scores = model.predict_proba(vectors[: len(rows)])
    if not task["hasSeveral"]:
        return [[codes[best]] for best in scores.argmax(1)]

    scored = np.setdiff1d(np.arange(len(rows)), task["given"])

    def macro_f1(threshold):
        found = scores[scored] >= threshold
        return np.mean(2 * (found & truth[scored]).sum(0) / (found.sum(0) + truth[scored].sum(0)))

    threshold = max(np.quantile(scores, np.linspace(0.02, 0.99, 98)), key=macro_f1)
    return [[codes[code] for code in np.flatnonzero(own >= threshold)] for own in scores]


def baselines(path):
    task = read_json(path)
    texts = [row["text"] for row in task["rows"]] + task["codes"]
    return [predict(task, encode(texts)) for encode in (ngrams, minilm)]


if __name__ == "__main__":
    main(globals())
