"""BERTopic, EVoC and scikit-learn at their defaults, on 256 LSA dimensions. Imports are local so that a timed
process loads only what it uses."""

import numpy as np
from harness import full_text, is_chinese, main, read_json, read_records, warm


def read_texts(path):
    return [full_text(record) for record in read_records(path)]


def spaced(texts):
    """Chinese as BERTopic's documentation advises: cut by jieba."""
    if not is_chinese(texts):
        return texts
    import jieba

    jieba.setLogLevel("ERROR")
    return [" ".join(jieba.cut(text)) for text in texts]


def tfidf(texts):
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(stop_words="english", min_df=2, sublinear_tf=True, dtype=np.float32).fit_transform(texts)


def lsa(texts):
    from sklearn.decomposition import TruncatedSVD
    from sklearn.preprocessing import normalize

    return normalize(TruncatedSVD(256, random_state=0).fit_transform(tfidf(texts)))


def bertopic(texts, vectors):
    from bertopic import BERTopic

    return BERTopic(language="multilingual" if is_chinese(texts) else "english").fit_transform(texts, vectors)[0]


def bertopic_on_minilm(documents):
    """BERTopic as it comes: with its own MiniLM, which is the multilingual one where there is Chinese."""
    from bertopic import BERTopic

    texts = [full_text(document) for document in read_json(documents)]
    has_chinese = any("\u4e00" <= character <= "\u9fff" for text in texts[:20] for character in text)
    topics, strengths = BERTopic(language="multilingual" if has_chinese else "english").fit_transform(texts)
    return [{"topic": int(topic), "confidence": float(strength)} for topic, strength in zip(topics, strengths)]


def agreement(handover):
    """AMI, and how well confidence tells the documents that have their topic's commonest label."""
    from collections import Counter

    from sklearn.metrics import adjusted_mutual_info_score, roc_auc_score

    given = read_json(handover)
    labels, topics = given["labels"], [found["topic"] for found in given["found"]]
    commonest = {topic: label for (topic, label), _ in reversed(Counter(zip(topics, labels)).most_common())}
    is_right = [commonest[topic] == label for topic, label in zip(topics, labels)]
    return {
        "AMI": adjusted_mutual_info_score(labels, topics),
        "topics": len(set(topics) - {-1}),
        "unassigned": topics.count(-1) / len(topics),
        "AUC": roc_auc_score(is_right, [found["confidence"] for found in given["found"]]),
    }


def rand_index(handover):
    from sklearn.metrics import adjusted_rand_score

    return adjusted_rand_score(*read_json(handover))


def evoc(vectors):
    from evoc import EVoC

    return EVoC().fit_predict(vectors)


def score(path, found):
    from sklearn.metrics import adjusted_mutual_info_score

    records = read_records(path)
    written = [topic for record, topic in zip(records, found, strict=True) if full_text(record).strip()]
    return {
        "ami": adjusted_mutual_info_score([record["label"] for record in records], found),
        "topics": len(set(found) - {-1}),
        "unassigned": float(np.mean(np.array(written) == -1)),
    }


def score_file(path, labels):
    return score(path, read_json(labels))


def quality(path):
    from sklearn.cluster import KMeans
    from sklearn.decomposition import NMF

    texts = spaced(read_texts(path))
    vectors = lsa(texts)
    classes = len({record["label"] for record in read_records(path)})
    return {
        "bertopic": score(path, bertopic(texts, vectors)),
        "evoc": score(path, evoc(vectors)),
        "kmeans": score(path, KMeans(classes, n_init=10, random_state=0).fit_predict(vectors)),
        "nmf": score(path, NMF(classes, random_state=0).fit_transform(tfidf(texts)).argmax(axis=1)),
    }


def save_vectors(path, out, without_zeros=False):
    vectors = lsa(spaced(read_texts(path)))
    np.save(out, vectors[vectors.any(axis=1)] if without_zeros else vectors)


def timed(path, work):
    seconds, found = warm(work)
    return {"seconds": seconds, **score(path, found)}


def time_text(path):
    texts = read_texts(path)

    def work():
        cut = spaced(texts)
        return bertopic(cut, lsa(cut))

    return timed(path, work)


def time_vectors(path, npy):
    texts, vectors = read_texts(path), np.load(npy)
    return timed(path, lambda: bertopic(texts, vectors))


def time_evoc(path, npy):
    vectors = np.load(npy)
    return timed(path, lambda: evoc(vectors))


def time_tfidf(path):
    texts = read_texts(path)
    return {"seconds": warm(lambda: tfidf(texts))[0]}


def time_lsa(path):
    texts = read_texts(path)
    return {"seconds": warm(lambda: lsa(texts))[0]}


def run_once(path, npy):
    bertopic(read_texts(path), np.load(npy))


if __name__ == "__main__":
    main(globals())
