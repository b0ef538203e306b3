"""sentence-transformers and transformers, and BERTopic on them."""

import time

import numpy as np
import torch
from harness import main, read_json, warm
from sentence_transformers import SentenceTransformer
from topics import read_texts, score


def speed(name, path):
    """Texts a second, at the better of two batch sizes."""
    model, texts = SentenceTransformer(name), read_json(path)
    return max(len(texts) / warm(lambda: model.encode(texts, batch_size=size), 1)[0] for size in (8, 32))


def onnx_speed(name, path):
    """What the ONNX back end does: the library's tokenizer and sorted batches, on an exported graph quantized to int8."""
    import onnxruntime
    from huggingface_hub import hf_hub_download

    model, texts = SentenceTransformer(name), sorted(read_json(path), key=len)
    session = onnxruntime.InferenceSession(hf_hub_download(f"Xenova/{name.split('/')[1]}", "onnx/model_quantized.onnx"))

    def encode(size):
        for start in range(0, len(texts), size):
            batch = model.tokenizer(texts[start : start + size], padding=True, truncation=True, max_length=model.max_seq_length, return_tensors="np")
            states, mask = session.run(None, dict(batch))[0], batch["attention_mask"][..., None]
            np.sum(states * mask.astype("float32"), axis=1) / mask.sum(axis=1)

    return max(len(texts) / warm(lambda: encode(size), 1)[0] for size in (8, 32))


def reference_vectors(name, path, max_tokens):
    """Each pooling of each text, from transformers."""
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    found = {"first-last-avg": [], "last-avg": [], "cls": [], "pooler": []}
    for text in read_json(path):
        with torch.no_grad():
            output = model(**tokenizer(text, truncation=True, max_length=int(max_tokens), return_tensors="pt"), output_hidden_states=True)
        first, last = output.hidden_states[1][0], output.hidden_states[-1][0]
        for pooling, vector in zip(found, [(first + last).mean(0), last.mean(0), last[0], output.pooler_output[0]]):
            found[pooling].append(vector.tolist())
    return found


def time_bertopic(name, path):
    from bertopic import BERTopic

    model, texts = SentenceTransformer(name), read_texts(path)
    BERTopic(embedding_model=model).fit([text[:100] for text in texts[:300]])
    start = time.perf_counter()
    found = BERTopic(embedding_model=model).fit_transform(texts)[0]
    return {"seconds": time.perf_counter() - start, **score(path, found)}


if __name__ == "__main__":
    main(globals())
