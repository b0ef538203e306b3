"""BERTopic's KeyBERTInspired names for given topics, and the judge of any names."""

from collections import Counter

import numpy as np
from harness import full_text, is_chinese, main, read_json, read_records


def encoder_for(texts):
    from sentence_transformers import SentenceTransformer

    name = "paraphrase-multilingual-MiniLM-L12-v2" if is_chinese(texts) else "all-MiniLM-L6-v2"
    return SentenceTransformer(f"sentence-transformers/{name}")


def keybert_names(texts, topics, encoder, longest):
    """Each topic's first three terms, of up to `longest` words each."""
    from bertopic import BERTopic
    from bertopic.cluster import BaseCluster
    from bertopic.dimensionality import BaseDimensionalityReduction
    from bertopic.representation import KeyBERTInspired
    from sklearn.feature_extraction.text import CountVectorizer

    words = {"stop_words": "english"}
    if is_chinese(texts):
        import jieba

        words = {"tokenizer": lambda text: [word for word in jieba.cut(text) if word.isalpha() and len(word) > 1]}
    model = BERTopic(
        embedding_model=encoder, umap_model=BaseDimensionalityReduction(), hdbscan_model=BaseCluster(), language=None
    )
    # The topics are given, so the documents' own vectors are never needed.
    numbers, _ = model.fit_transform(texts, np.zeros((len(texts), 2)), y=topics)
    vectorizer = CountVectorizer(ngram_range=(1, longest), **words)
    model.update_topics(texts, vectorizer_model=vectorizer, representation_model=KeyBERTInspired())
    number_of = dict(zip(topics, numbers, strict=True))
    return [", ".join(term for term, _ in model.get_topic(number_of[topic])[:3]) for topic in range(max(topics) + 1)]


def judge(names, topics, labels, encoder):
    """How often the class that most of a topic has is the nearest to its name, and their mean cosine."""
    classes = sorted(set(labels))
    members = [[label for label, own in zip(labels, topics, strict=True) if own == topic] for topic in range(len(names))]
    truth = [classes.index(Counter(own).most_common(1)[0][0]) for own in members]
    cosines = encoder.encode(names, normalize_embeddings=True) @ encoder.encode(classes, normalize_embeddings=True).T
    return {
        "nearest": 100 * float(np.mean(cosines.argmax(axis=1) == truth)),
        "cosine": float(np.mean(cosines[np.arange(len(names)), truth])),
        "names": names,
    }


def compare(path, found):
    """`found` has each document's topic, and some lists of names for those topics."""
    records, found = read_records(path), read_json(found)
    texts, labels, topics = [full_text(r) for r in records], [r["label"] for r in records], found["topics"]
    encoder = encoder_for(texts)
    systems = found["names"] | {
        "KeyBERTInspired": keybert_names(texts, topics, encoder, 1),
        "KeyBERTInspired, with pairs of words": keybert_names(texts, topics, encoder, 2),
    }
    return {system: judge(names, topics, labels, encoder) for system, names in systems.items()}


if __name__ == "__main__":
    main(globals())
