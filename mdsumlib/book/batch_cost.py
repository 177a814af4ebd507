"""What `mdsum batch` costs on any number of small topics, dealt from the sample's sentences."""

import hashlib
import json
import random
import tempfile
from pathlib import Path
from typing import Any

import mdsumlib.batch  # noqa: F401 (a cached cost must follow this code, which another process runs)
from mdsumlib.book.process_cost import python_cost
from mdsumlib.datasets.embedded import read_sample

_DOCUMENTS, _SENTENCES = 3, 6


def batch_cost(topics: int, method: str, workers: int = 1, seed: int = 0) -> dict[str, Any]:
    """The cost of a first run, start-up included, and of a second run that finds all the work done."""
    with tempfile.TemporaryDirectory() as folder:
        source, out = Path(folder, "topics.jsonl"), Path(folder, "summaries.jsonl")
        _write_topics(source, topics, random.Random(seed))
        options = ["--out", str(out), "--method", method, "--workers", str(workers)]
        first, second = (python_cost("-m", "mdsumlib", "batch", source, *options) for _ in range(2))
        return {
            "summaries": out.read_bytes().count(b'"summary": '),
            "checksum": hashlib.sha256(out.read_bytes()).hexdigest(),
            "cpu_seconds": first.cpu_seconds,
            "wall_seconds": first.wall_seconds,
            "megabytes": first.megabytes,
            "resume_seconds": second.cpu_seconds,
        }


def _write_topics(path: Path, count: int, generator: random.Random) -> None:
    events = [[sentence.text for sentence in topic.sentences] for topic in read_sample()]
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            event = generator.choice(events)
            documents = [" ".join(generator.sample(event, _SENTENCES)) for _ in range(_DOCUMENTS)]
            print(json.dumps({"id": number, "documents": documents}), file=file)
