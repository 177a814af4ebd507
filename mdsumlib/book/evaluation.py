"""A system's summaries of a corpus, and their ROUGE scores."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from tqdm import tqdm

from mdsumlib.book.cache import Cache
from mdsumlib.book.corpus import Corpus
from mdsumlib.book.fingerprint import fingerprint
from mdsumlib.methods.runner import summary_record
from mdsumlib.methods.selection import Budget
from mdsumlib.metrics.rouge import Rouge
from mdsumlib.parallel import ordered_map
from mdsumlib.topic import Summary, SummarySentence, Topic

METRICS = {"rouge-1": "R-1", "rouge-2": "R-2", "rouge-su4": "R-SU4"}
# Starting worker processes takes seconds, so they get only work that would take longer than this.
_SECONDS_WORTH_WORKERS = 20


@dataclass(frozen=True)
class SystemRun:
    """One summary per topic of `corpus`. `note` names any substitute that affects the scores."""

    corpus: Corpus = field(repr=False)
    summaries: tuple[Summary, ...] = field(repr=False)
    seconds: tuple[float, ...] = field(default=(), repr=False)  # CPU time per topic
    note: str = ""

    @classmethod
    def from_texts(cls, corpus: Corpus, texts: Sequence[str], note: str = "") -> "SystemRun":
        """For summaries without provenance: one text per topic, one sentence a line."""
        summaries = tuple(
            Summary(tuple(SummarySentence(line) for line in text.split("\n") if line), "", topic)
            for text, topic in zip(texts, corpus, strict=True)
        )
        return cls(corpus, summaries, note=note)

    def __len__(self) -> int:
        return len(self.summaries)

    def scores(self, limited: bool = True, measure: str = "f1") -> dict[str, np.ndarray]:
        """Per-topic "R-1", "R-2" and "R-SU4", from 0 to 100; `limited` applies ROUGE's -l."""
        scorer = corpus_scorer(self.corpus, limited)
        results = [scorer.score(s.text, scorer.prepare(s.topic.references)) for s in self.summaries]
        return {
            label: 100 * np.array([getattr(result[metric], measure) for result in results])
            for metric, label in METRICS.items()
        }

    def means(self, limited: bool = True) -> dict[str, float]:
        return {label: float(values.mean()) for label, values in self.scores(limited).items()} if self else {}


def corpus_scorer(corpus: Corpus, limited: bool = True) -> Rouge:
    return Rouge(words=corpus.words if limited else None, metrics=list(METRICS))


def summary_from_dict(record: Mapping[str, Any], topic: Topic) -> Summary:
    sentences = tuple(map(SummarySentence.from_dict, record["sentences"]))
    return Summary(sentences, record["method"], topic, tuple(record["notes"]))


def map_topics(
    cache: Cache, name: str, function: Callable[[Topic], Any], topics: Sequence[Topic], workers: int
) -> list[tuple[Any, float]]:
    """`function` of each topic with its CPU seconds, cached topic by topic so that a run can resume."""
    code = fingerprint(function)
    entries = [cache.entry(name, code, topic) for topic in topics]
    waiting = [(entry, topic) for entry, topic in zip(entries, topics, strict=True) if not entry.exists()]
    with tqdm(total=len(waiting), desc=name, unit="topic", delay=3, mininterval=5, leave=False) as progress:
        # Two topics run here first: the second, with the models loaded, tells how long the rest would take.
        seconds = 0.0
        for batch in (waiting[:2], waiting[2:]):
            processes = workers if seconds * len(batch) > _SECONDS_WORTH_WORKERS else 1
            results = ordered_map(partial(_timed, function), (t for _, t in batch), workers=processes)
            for (entry, _), (value, seconds) in zip(batch, results, strict=True):
                cache.store(entry, value, seconds)
                progress.update()
    return [cache.load(entry) for entry in entries]


def evaluate(
    cache: Cache, method: str, corpus: Corpus, budget: Budget, settings: dict[str, Any], workers: int = 1
) -> SystemRun:
    summarize = partial(summary_record, method, budget=budget, **settings)
    results = map_topics(cache, method, summarize, corpus.topics, workers)
    summaries = (summary_from_dict(record, topic) for (record, _), topic in zip(results, corpus, strict=True))
    return SystemRun(corpus, tuple(summaries), tuple(seconds for _, seconds in results))


def _timed(function: Callable[[Topic], Any], topic: Topic) -> tuple[Any, float]:
    started = time.process_time()
    return function(topic), time.process_time() - started
