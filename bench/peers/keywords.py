"""Keyword peers, and the score: macro F1 by exact match in lower case, with English Porter-stemmed."""

import time
from functools import cache
from statistics import mean

from harness import full_text, is_chinese, main, read_json, read_records
from nltk.stem import PorterStemmer

stem = cache(PorterStemmer().stem)


def normal(phrases, chinese):
    return list(dict.fromkeys(" ".join(w if chinese else stem(w) for w in phrase.lower().split()) for phrase in phrases))


def matches(path, found, top=None):
    """For each record, how many keywords are right, given and wanted."""
    records = read_records(path)
    chinese = is_chinese([record["text"] for record in records])
    for record, phrases in zip(records, found, strict=True):
        wanted, given = set(normal(record["keywords"], chinese)), normal(phrases, chinese)[:top]
        yield len(wanted.intersection(given)), len(given), len(wanted)


def score(path, found, top):
    return mean(200 * right / (given + wanted) for right, given, wanted in matches(path, found, int(top)))


def score_file(path, found, top):
    return score(path, read_json(found), top)


def score_like_paper(path, found):
    """Precision, recall and F over all keywords of all records, as Mihalcea and Tarau count them."""
    right, given, wanted = map(sum, zip(*matches(path, read_json(found))))
    return [100 * right / given, 100 * right / wanted, 200 * right / (given + wanted)]


def extractor(name):
    if name == "rapid-textrank":
        from rapid_textrank import BaseTextRank, TextRankConfig

        ranker = BaseTextRank(config=TextRankConfig(top_n=10, language="en"))
        return lambda text: [phrase.text for phrase in ranker.extract_keywords(text).phrases]
    if name == "YAKE":
        from yake import KeywordExtractor

        ranker = KeywordExtractor(top=10)
        return lambda text: [phrase for phrase, _ in ranker.extract_keywords(text)]
    import jieba.analyse

    jieba.setLogLevel("ERROR")
    rank = {"jieba TextRank": jieba.analyse.textrank, "jieba TF-IDF": jieba.analyse.extract_tags}[name]
    return lambda text: rank(text, topK=10)


def run(name, warm_up_path, path, top):
    extract = extractor(name)
    for record in read_records(warm_up_path):
        extract(full_text(record))
    texts = [full_text(record) for record in read_records(path)]
    start = time.perf_counter()
    found = [extract(text) for text in texts]
    return {"perSecond": len(texts) / (time.perf_counter() - start), "f1": score(path, found, top)}


def jieba_agreement(path, rankings):
    """How many of jieba's ten best we find from raw text."""
    extract = extractor("jieba TextRank")
    pairs = [(set(extract(record["text"])), ours) for record, ours in zip(read_records(path), read_json(rankings))]
    return sum(len(theirs.intersection(ours)) for theirs, ours in pairs) / sum(len(theirs) for theirs, _ in pairs)


if __name__ == "__main__":
    main(globals())
