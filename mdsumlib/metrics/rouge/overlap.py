"""What a summary shares with each reference, counted in the units of each ROUGE metric."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, compress
from typing import Protocol

from mdsumlib.errors import MdsumError
from mdsumlib.metrics.rouge.lcs import SentenceIndex, weighted_union_lcs

WEIGHT = 1.2  # ROUGE-W's exponent, as in DUC.

# The shared units, the reference's units and the summary's units.
Counts = tuple[float, float, float]


@dataclass(slots=True)
class Tokens:
    """A tokenized text. Under a byte limit, `sentences` can run on past the end of `flat`."""

    flat: list[str]
    sentences: list[list[str]]


class Matcher(Protocol):
    """One metric's view of the references."""

    def count(self, summary: Tokens) -> list[Counts]: ...


def matcher(metric: str, references: Sequence[Tokens]) -> Matcher:
    if metric == "rouge-l":
        return LcsMatcher(references)
    if metric == "rouge-w":
        return WeightedLcsMatcher(references)
    return GramMatcher(references, gram_shapes(metric))


def gram_shapes(metric: str) -> list[tuple[int, ...]]:
    """A metric's units, as offsets from a first token: (0, 1) is a bigram, (0, 3) a skip-bigram."""
    match = re.fullmatch(r"rouge-(?:([1-9][0-9]?)|s(u?)([0-9]{1,2}))", metric)
    if not match:
        raise MdsumError(
            f"unknown metric {metric!r}: use rouge-N (as rouge-2), rouge-l, rouge-w, rouge-sK or rouge-suK"
        )
    order, unigrams, skip = match.groups()
    if order:
        return [tuple(range(int(order)))]
    # (0, 0) stands for the unigrams of ROUGE-SU.
    return [(0, distance) for distance in range(0 if unigrams else 1, int(skip) + 2)]


def _grams(tokens: list[str], shape: tuple[int, ...]) -> Iterable[Hashable]:
    if shape == (0,):
        return tokens
    if shape == (0, 0):
        return tokens[:-1]  # The script leaves out the last token.
    return zip(*[tokens[offset:] for offset in shape], strict=False)


def clipped(first: Counter, second: Counter) -> int:
    """The size of the intersection of two multisets."""
    hits = 0
    for unit in first.keys() & second.keys():
        a, b = first[unit], second[unit]
        hits += a if a < b else b
    return hits


class GramMatcher:
    def __init__(self, references: Sequence[Tokens], shapes: list[tuple[int, ...]]) -> None:
        self._shapes = shapes
        bags = [self._bag(reference) for reference in references]
        self._references = [(bag, bag.total()) for bag in bags]

    def _bag(self, text: Tokens) -> Counter:
        return Counter(chain.from_iterable(_grams(text.flat, shape) for shape in self._shapes))

    def count(self, summary: Tokens) -> list[Counts]:
        bag = self._bag(summary)
        total = bag.total()
        return [(clipped(bag, reference), size, total) for reference, size in self._references]


class LcsMatcher:
    """Summary-level ROUGE-L. A token scores no more often than it occurs in either text."""

    def __init__(self, references: Sequence[Tokens]) -> None:
        self._references = references
        self._index = SentenceIndex([sentence for text in references for sentence in text.sentences])

    def count(self, summary: Tokens) -> list[Counts]:
        flags = self._index.union_lcs(summary.sentences)
        available = Counter(summary.flat)
        counts: list[Counts] = []
        start = 0
        for reference in self._references:
            size = sum(map(len, reference.sentences))
            end = start + size + len(reference.sentences)
            matched = Counter(compress(self._index.tokens[start:end], flags[start:end]))
            if size != len(reference.flat) or not _ends_alike(reference):
                matched &= Counter(reference.flat)
            counts.append((clipped(matched, available), size, len(summary.flat)))
            start = end
        return counts


def _ends_alike(text: Tokens) -> bool:
    """False where a byte limit has cut the last token of `flat` in two."""
    return not text.flat or text.flat[-1] == text.sentences[-1][-1]


class WeightedLcsMatcher:
    """ROUGE-W as the script has it: runs are counted in the reference alone."""

    def __init__(self, references: Sequence[Tokens]) -> None:
        self._references = references

    def count(self, summary: Tokens) -> list[Counts]:
        return [self._count(reference, summary) for reference in self._references]

    @staticmethod
    def _count(reference: Tokens, summary: Tokens) -> Counts:
        available = Counter(summary.flat) & Counter(reference.flat)
        hits = size = 0.0
        for sentence in reference.sentences:
            size += len(sentence) ** WEIGHT
            places = weighted_union_lcs(sentence, summary.sentences, WEIGHT)
            run = 0
            for place in sorted(places):
                if available[sentence[place]] > 0:
                    available[sentence[place]] -= 1
                    run += 1
                    if place + 1 not in places:
                        hits += run**WEIGHT
                        run = 0
        return hits, size, len(summary.flat)
