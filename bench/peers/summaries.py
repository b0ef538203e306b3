"""Summary peers, and the score: ROUGE-1 F1 on stemmed words, or on Chinese characters."""

import re
import time
from statistics import mean

import jieba
import networkx
from harness import is_chinese, main, read_json, read_records
from rouge_score.rouge_scorer import RougeScorer

jieba.setLogLevel("ERROR")


class Characters:
    def tokenize(self, text):
        return [character for character in text.lower() if character.isalnum()]


def score(path, summaries):
    records = read_records(path)
    chinese = is_chinese([record["text"] for record in records])
    scorer = RougeScorer(["rouge1"], True, tokenizer=Characters() if chinese else None)
    texts = ["\n".join(summary) for summary in summaries]
    scores = [scorer.score(record["summaries"][0], text)["rouge1"].fmeasure for record, text in zip(records, texts, strict=True)]
    return {"rouge1": 100 * mean(scores), "length": mean(len(Characters().tokenize(t) if chinese else t.split()) for t in texts)}


def score_file(path, summaries):
    return score(path, read_json(summaries))


class Words:
    """sumy's own tokenizer downloads data, so it is given sentences already split, and this for words."""

    def to_words(self, sentence):
        words = jieba.lcut(sentence) if is_chinese([sentence]) else re.findall(r"[\w'-]+", sentence)
        return [word for word in words if word[0].isalpha()]


def summarize(name, sentences):
    if name == "textrank4zh":
        # textrank4zh calls NetworkX by a name that has since changed.
        networkx.from_numpy_matrix = networkx.from_numpy_array
        from textrank4zh import TextRank4Sentence

        ranker = TextRank4Sentence(delimiters=["\n"])
        ranker.analyze("\n".join(sentences), lower=True, source="all_filters")
        return [item.sentence for item in ranker.get_key_sentences(3)]

    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.summarizers.text_rank import TextRankSummarizer
    from sumy.utils import get_stop_words

    summarizer = {"sumy TextRank": TextRankSummarizer, "sumy LexRank": LexRankSummarizer}[name]()
    summarizer.stop_words = get_stop_words("chinese" if is_chinese(sentences) else "english")
    document = ObjectDocumentModel([Paragraph([Sentence(sentence, Words()) for sentence in sentences])])
    return [str(sentence) for sentence in summarizer(document, 3)]


def run(name, path, split):
    return score(path, [summarize(name, sentences) for sentences in read_json(split)])


def time_long(split):
    sentences = read_json(split)
    summarize("sumy TextRank", sentences[:20])
    start = time.perf_counter()
    summarize("sumy TextRank", sentences)
    return time.perf_counter() - start


def time_gensim(path):
    from gensim.models import KeyedVectors

    start = time.perf_counter()
    KeyedVectors.load_word2vec_format(path)
    return time.perf_counter() - start


if __name__ == "__main__":
    main(globals())
