import math
import time

import torch
import torch.nn.functional as F
import transformers
from harness import main, read_json


def simcse(name, batches, rate, out, seed=0, precision="float32"):
    """Unsupervised SimCSE with wenmai's settings, each batch padded to its longest. Returns the loop's seconds."""
    torch.manual_seed(int(seed))
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModel.from_pretrained(name).train()
    batches = [tokenizer(texts * 2, padding=True, truncation=True, max_length=66, return_tensors="pt") for texts in read_json(batches)]
    groups = [{"params": [p for p in model.parameters() if (p.ndim > 1) == decays], "weight_decay": 0.01 * decays} for decays in (True, False)]
    optimizer = torch.optim.AdamW(groups, lr=float(rate), fused=True)
    steps, warm_up = len(batches), math.ceil(len(batches) / 20)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: (step + 1) / warm_up if step < warm_up else (steps - step) / (steps - warm_up))
    start = time.perf_counter()
    for batch in batches:
        with torch.autocast("cpu", torch.bfloat16, enabled=precision == "bfloat16"):
            states = model(**batch).last_hidden_state.float()
        first, second = F.normalize((states * batch.attention_mask[..., None]).sum(1), dim=1).chunk(2)
        F.cross_entropy(first @ second.T / 0.05, torch.arange(len(first))).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    seconds = time.perf_counter() - start
    model.save_pretrained(out)
    tokenizer.save_pretrained(out)
    return seconds


def encode(folder, texts):
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(folder).encode(read_json(texts)).tolist()


if __name__ == "__main__":
    main(globals())
