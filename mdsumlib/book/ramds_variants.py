"""RA-MDS with settings that only the book's ablations change."""

from typing import Any

from mdsumlib.book.chapter import Chapter
from mdsumlib.book.corpus import Corpus
from mdsumlib.book.evaluation import SystemRun, summary_from_dict
from mdsumlib.methods.ramds.variants import variant_record


def evaluate_variant(chapter: Chapter, corpus: Corpus, **changes: Any) -> SystemRun:
    """As `chapter.evaluate("ramds", corpus)`, for any field of the method's `Settings`."""
    records = chapter.each_topic(variant_record, corpus, words=corpus.words, **changes)
    return SystemRun(corpus, tuple(map(summary_from_dict, records, corpus)))
