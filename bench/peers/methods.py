"""LDA and NMF from scikit-learn, gensim and tomotopy, and gensim's coherence. Each model keeps its defaults, on all cores
where it can use them."""

import os
import time

import numpy as np
import tomotopy
from gensim.corpora import Dictionary
from gensim.matutils import corpus2dense
from gensim.models import CoherenceModel, LdaModel, Nmf, TfidfModel
from harness import main, read_json, read_records
from sklearn.decomposition import NMF, LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer
from topics import read_texts, score, spaced, tfidf


def words_of(texts):
    return list(map(CountVectorizer(stop_words="english").build_analyzer(), texts))


def bags_of(texts):
    words = words_of(texts)
    dictionary = Dictionary(words)
    dictionary.filter_extremes(no_below=2)
    return dictionary, [dictionary.doc2bow(document) for document in words]


def sklearn_lda(texts, topics):
    counts = CountVectorizer(stop_words="english", min_df=2, max_df=0.5).fit_transform(texts)
    return LatentDirichletAllocation(topics, n_jobs=-1, random_state=0).fit_transform(counts).argmax(axis=1)


def gensim_lda(texts, topics):
    dictionary, bags = bags_of(texts)
    return LdaModel(bags, topics, dictionary, random_state=0).inference(bags)[0].argmax(axis=1)


def tomotopy_lda(texts, topics):
    """It gets 100 sweeps, since the default of 10 is far from converged."""
    model = tomotopy.LDAModel(k=topics, min_df=2, seed=0)
    documents = words_of(texts)
    for words in filter(None, documents):
        model.add_doc(words)
    model.train(100, workers=os.cpu_count())
    found = iter([int(np.argmax(document.get_topic_dist())) for document in model.docs])
    return [next(found) if words else -1 for words in documents]


def sklearn_nmf(texts, topics):
    return NMF(topics, random_state=0).fit_transform(tfidf(texts)).argmax(axis=1)


def gensim_nmf(texts, topics):
    dictionary, bags = bags_of(texts)
    weights = list(TfidfModel(bags)[bags])
    return corpus2dense(Nmf(weights, topics, dictionary, random_state=0)[weights], topics).argmax(axis=0)


def compare(path):
    """Seconds from text to topics, after a warm-up on a few texts. Chinese is cut once, and that time added to each."""
    texts = read_texts(path)
    topics = len({record["label"] for record in read_records(path)})
    few = spaced(texts[::50])
    start = time.perf_counter()
    cut = spaced(texts)
    cutting = time.perf_counter() - start
    results = {}
    for model in (sklearn_lda, gensim_lda, tomotopy_lda, sklearn_nmf, gensim_nmf):
        model(few, topics)
        start = time.perf_counter()
        found = model(cut, topics)
        results[model.__name__] = {"seconds": cutting + time.perf_counter() - start, **score(path, found)}
    return results


def coherence(path, runs):
    """Each run's NPMI and diversity, as OCTIS computes them. A run is a list of topics, each a list of words."""
    texts = [text.split() for text in read_texts(path)]
    dictionary = Dictionary(texts)
    runs = read_json(runs)
    # One count of the windows serves every run.
    everything = [topic for run in runs for topic in run]
    model = CoherenceModel(topics=everything, texts=texts, dictionary=dictionary, coherence="c_npmi", topn=10, processes=1)
    scores = iter(model.get_coherence_per_topic())
    return [
        {
            "npmi": float(np.mean([next(scores) for _ in run])),
            "diversity": len({word for topic in run for word in topic}) / (10 * len(run)),
        }
        for run in runs
    ]


if __name__ == "__main__":
    main(globals())
