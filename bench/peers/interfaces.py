"""The fastest peer of each feature. Each function prepares one, and returns what does the work on an input.
Imports are local, so that the time from launch counts only what that peer needs."""

import json
import re
import tempfile
import time
from types import SimpleNamespace

from harness import main, read_json


def keywords(_):
    from rapid_textrank import BaseTextRank, TextRankConfig

    ranker = BaseTextRank(config=TextRankConfig(top_n=10, language="en"))
    return lambda texts: [ranker.extract_keywords(text).phrases for text in texts]


def summarize(_):
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.text_rank import TextRankSummarizer
    from sumy.utils import get_stop_words

    # sumy's own tokenizer downloads data, and is slower.
    tokenizer = SimpleNamespace(to_sentences=re.compile(r"(?<=[.!?])\s+").split, to_words=re.compile(r"[\w'-]+").findall)
    summarizer = TextRankSummarizer()
    summarizer.stop_words = get_stop_words("english")
    return lambda texts: [summarizer(PlaintextParser.from_string(text, tokenizer).document, 3) for text in texts]


def lsa(_):
    from topics import lsa

    return lsa


def topics(_):
    from topics import evoc, lsa

    return lambda texts: evoc(lsa(texts))


def vectorizer():
    import numpy as np
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(stop_words="english", sublinear_tf=True, dtype=np.float32)


def assign(known):
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import Normalizer

    return make_pipeline(vectorizer(), TruncatedSVD(256), Normalizer(), KMeans(20)).fit(known).predict


def search(query):
    def work(texts):
        vectors = vectorizer().fit_transform([query, *texts])
        return (vectors[1:] @ vectors[0].T).toarray().ravel().argsort()

    return work


def embed(name):
    import numpy as np
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    session = onnxruntime.InferenceSession(hf_hub_download(name, "onnx/model_quantized.onnx"))
    tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
    tokenizer.enable_padding()

    def encode(texts):
        batch = tokenizer.encode_batch(texts)
        ids, mask = np.array([each.ids for each in batch]), np.array([each.attention_mask for each in batch])
        states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
        return np.sum(states * mask[..., None].astype("float32"), axis=1) / mask.sum(axis=1, keepdims=True)

    def work(texts):
        texts = sorted(texts, key=len)
        return [encode(texts[start : start + 32]) for start in range(0, len(texts), 32)]

    return work


def whitening(name):
    import numpy as np
    from sklearn.decomposition import PCA

    encode = embed(name)
    return lambda texts: PCA(min(256, len(texts) - 1), whiten=True).fit(np.vstack(encode(texts)))


def static(name):
    from model2vec.distill import distill

    return lambda _: distill(name, pca_dims=256)


def matcher(_):
    from matching import similarities
    from sklearn.linear_model import LogisticRegression

    def work(pairs):
        texts = list({pair[side] for side in "ab" for pair in pairs})
        rows = {text: row for row, text in enumerate(texts)}
        features = similarities(texts)(*([rows[pair[side]] for pair in pairs] for side in "ab"))
        return LogisticRegression().fit(features, [pair["label"] for pair in pairs])

    return work


def match(_):
    from matching import similarities

    def work(pairs):
        count = len(pairs)
        of = similarities([pair[side] for side in "ab" for pair in pairs])
        return of(list(range(count)), list(range(count, 2 * count)))

    return work


def events(_):
    from sklearn.cluster import AgglomerativeClustering

    def work(texts):
        vectors = vectorizer().fit_transform(texts)
        model = AgglomerativeClustering(None, metric="precomputed", linkage="average", distance_threshold=0.8)
        return model.fit_predict(1 - (vectors @ vectors.T).toarray())

    return work


def simcse(name):
    """Loads, trains and saves, as wenmai does."""
    import training

    def work(texts):
        with tempfile.TemporaryDirectory() as folder:
            with open(f"{folder}/batches.json", "w") as file:
                json.dump([texts[start : start + 16] for start in range(0, len(texts), 16)], file)
            training.simcse(name, file.name, 2e-5, folder)

    return work


def run(feature, path):
    inputs = read_json(path)
    work = globals()[feature](inputs["setting"])

    def timed(items):
        start = time.perf_counter()
        work(items)
        return time.perf_counter() - start

    timed(inputs["first"])
    first_at = time.time()
    timed(inputs["warmUp"])
    return {"firstAt": first_at, "times": [[timed(items) for items in trials] for trials in inputs["sizes"]]}


if __name__ == "__main__":
    main(globals())
