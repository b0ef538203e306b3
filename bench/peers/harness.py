"""What the peer scripts share. Each is called as `script.py FUNCTION ARGUMENT...` and prints the result as JSON."""

import gzip
import json
import resource
import statistics
import subprocess
import sys
import time
import warnings


def read_records(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_json(path):
    with open(path, encoding="utf-8") as file:
        return json.load(file)


def full_text(record):
    return f"{record['title']}\n{record['text']}" if record.get("title") else record["text"]


def is_chinese(texts):
    return sum(any("\u4e00" <= character <= "\u9fff" for character in text[:50]) for text in texts) > len(texts) / 2


def warm(work, runs=3):
    """The median seconds of some calls after one to warm up, and the last result."""
    result = work()
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return statistics.median(times), result


def measure(*command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return {"seconds": seconds, "megabytes": round(peak * (1 if sys.platform == "darwin" else 1024) / 1e6)}


def main(functions):
    warnings.filterwarnings("ignore")
    print(json.dumps(functions[sys.argv[1]](*sys.argv[2:])))


if __name__ == "__main__":
    main(globals())
