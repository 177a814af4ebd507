"""The sentences that the search may choose from, and what each asks of the sentences before it."""

from dataclasses import dataclass, replace

import numpy as np

from mdsumlib.methods.expected_coverage.features import TopicFeatures
from mdsumlib.methods.selection import Budget, extract
from mdsumlib.text.sentence_faults import is_boilerplate, is_unbalanced, is_unfinished, leans_on_previous
from mdsumlib.text.surnames import surname_uses
from mdsumlib.text.words import count_words, sentence_key
from mdsumlib.topic import SummarySentence, Topic

_SHORTEST, _LONGEST = 7, 55


@dataclass(frozen=True)
class Candidate:
    source: int  # index into the topic's sentences
    sentence: SummarySentence
    faulty: bool
    needs: frozenset[str | int]  # surnames, and the index of the sentence that it leans on
    gives: frozenset[str | int]


def shortlist(features: TopicFeatures, chances: np.ndarray, budget: Budget) -> list[int]:
    """The distinct sentences with the most expected hits for their length; sound ones first."""
    topic, size = features.topic, 70 + budget.expected_words // 4
    words = np.array([sentence.words for sentence in topic.sentences])
    hits = features.terms.counts.sign() @ np.sqrt(chances[:, 0])
    sound: dict[str, int] = {}
    flawed: dict[str, int] = {}
    fits = budget.costs(topic) <= budget.limit
    for index in np.argsort(-hits / (words + 2), kind="stable").tolist():
        if fits[index]:
            text = topic.sentences[index].text
            (flawed if _is_faulty(text, topic.language) else sound).setdefault(sentence_key(text), index)
            if len(sound) == size:
                break
    return [*sound.values(), *(index for key, index in flawed.items() if key not in sound)][:size]


def make_candidates(
    topic: Topic, indices: list[int], surnames: frozenset[str], compress: bool
) -> list[Candidate]:
    offered = [(index, extract(topic, index)) for index in indices]
    if compress:
        from mdsumlib.text.compression import shorter_variants

        for (index, whole), variants in zip(list(offered), shorter_variants(topic, indices), strict=True):
            offered += [(index, replace(whole, text=v.text, pieces=tuple(v.pieces))) for v in variants]
    return [_candidate(topic, index, sentence, surnames) for index, sentence in offered]


def _candidate(topic: Topic, index: int, sentence: SummarySentence, surnames: frozenset[str]) -> Candidate:
    introduced, assumed = surname_uses(sentence.text, surnames)
    needs: set[str | int] = {*assumed}
    if leans_on_previous(sentence.text):
        # Nothing gives -1: what a document's first sentence leans on is not in the text.
        needs.add(index - 1 if topic.sentences[index].position else -1)
    # A compressed sentence may have lost the antecedent.
    gives: set[str | int] = {*introduced} if sentence.pieces else {*introduced, index}
    return Candidate(
        index, sentence, _is_faulty(sentence.text, topic.language), frozenset(needs), frozenset(gives)
    )


def _is_faulty(text: str, language: str) -> bool:
    longest = 2 * _LONGEST if language == "zh" else _LONGEST
    return (
        not _SHORTEST <= count_words(text) <= longest
        or is_unfinished(text)
        or is_unbalanced(text)
        or is_boilerplate(text)
    )
