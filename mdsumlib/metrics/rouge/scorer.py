"""ROUGE scores, with the settings that gave them."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from numbers import Integral
from typing import NamedTuple

from mdsumlib import __version__
from mdsumlib.errors import MdsumError, MdsumWarning
from mdsumlib.metrics.rouge.overlap import WEIGHT, Counts, Matcher, Tokens, matcher
from mdsumlib.metrics.rouge.tokens import (
    STEMS,
    cut_bytes,
    cut_words,
    fold_ascii,
    fold_unicode,
    is_mostly_dropped,
)

DEFAULT_METRICS = ("rouge-1", "rouge-2", "rouge-l", "rouge-su4")


class Score(NamedTuple):
    """Each from 0 to 1."""

    recall: float
    precision: float
    f1: float


class Scores(dict[str, Score]):
    """A score for each metric. Two results are comparable if their signatures are equal."""

    signature: str


@dataclass(frozen=True)
class References:
    """The references of one topic, as `Rouge.prepare` leaves them."""

    scorer: "Rouge"
    size: int
    matchers: dict[str, Matcher]


@dataclass(frozen=True, kw_only=True)
class Rouge:
    """A scorer that equals ROUGE-1.5.5. Each line of a text is a sentence.

    metrics: any of rouge-N, rouge-l, rouge-w, rouge-sK and rouge-suK (K is the most tokens skipped).
    words, bytes: cut the summary and the references to this length (the script's -l and -b).
    stem: match English words by their stems (-m).
    best: score against the reference with the highest recall (-f B), instead of pooling the counts.
    unicode: count the letters and digits of every script. The Perl script sees only ASCII.
    """

    metrics: Sequence[str] = DEFAULT_METRICS
    words: int | None = None
    bytes: int | None = None
    stem: bool = True
    best: bool = False
    unicode: bool = False

    def __post_init__(self) -> None:
        names = [self.metrics] if isinstance(self.metrics, str) else self.metrics
        object.__setattr__(self, "metrics", tuple(dict.fromkeys(name.lower() for name in names)))
        if not self.metrics:
            raise MdsumError("name at least one metric")
        for metric in self.metrics:
            matcher(metric, [])
        if self.words is not None and self.bytes is not None:
            raise MdsumError("give a limit in words or in bytes, not both")
        for unit, limit in (("words", self.words), ("bytes", self.bytes)):
            if limit is not None and not (isinstance(limit, Integral) and limit >= 1):
                raise MdsumError(f"the limit in {unit} must be a whole number of at least 1, not {limit!r}")

    def signature(self, references: int | str = "var") -> str:
        """The settings in one line, given the number of references."""
        limit = f"{self.words}w" if self.words else f"{self.bytes}b" if self.bytes else "none"
        return (
            f"rouge:1.5.5|refs:{references}|multi:{'best' if self.best else 'pooled'}|limit:{limit}"
            f"|stem:{'yes' if self.stem else 'no'}|tok:{'unicode' if self.unicode else 'ascii'}"
            f"|mdsumlib:{__version__}"
        )

    def prepare(self, references: str | Iterable[str]) -> References:
        """Do the references' share of the work once, to score many summaries against them."""
        texts = [self._tokenize(text, "a reference") for text in _usable(references)]
        return References(self, len(texts), {metric: matcher(metric, texts) for metric in self.metrics})

    def score(self, summary: str, references: str | Iterable[str] | References) -> Scores:
        if not isinstance(references, References):
            references = self.prepare(references)
        elif references.scorer != self:
            raise MdsumError("these references were prepared with other settings")
        tokens = self._tokenize(summary, "the summary")
        scores = Scores(
            (metric, self._combine(metric, matcher.count(tokens)))
            for metric, matcher in references.matchers.items()
        )
        scores.signature = self.signature(references.size)
        return scores

    def score_batch(
        self, summaries: Sequence[str], references: Sequence[str | Sequence[str]]
    ) -> list[Scores]:
        """Score each summary against the references at its place. Equal references are prepared once."""
        if isinstance(summaries, str) or isinstance(references, str):
            raise MdsumError("score_batch takes lists: use score for one summary")
        if len(summaries) != len(references):
            raise MdsumError(f"there are {len(summaries)} summaries but references for {len(references)}")
        groups: dict[tuple[str, ...], list[tuple[int, str]]] = {}
        for place, (summary, texts) in enumerate(zip(summaries, references, strict=True)):
            groups.setdefault(tuple(_usable(texts)), []).append((place, summary))
        results = {}
        for texts, members in groups.items():
            prepared = self.prepare(texts)
            for place, summary in members:
                results[place] = self.score(summary, prepared)
        return [results[place] for place in range(len(results))]

    def _tokenize(self, text: str, role: str) -> Tokens:
        if not isinstance(text, str):
            raise MdsumError(f"{role} must be a string, not {type(text).__name__}")
        if self.bytes:
            counted = self._sentences(cut_bytes(text, self.bytes))
            sentences = self._sentences(cut_bytes(text, self.bytes, per_line=True))
        else:
            counted = sentences = self._sentences(cut_words(text, self.words) if self.words else text)
        if not self.unicode and is_mostly_dropped(text):
            _warn(f"most of {role} is not ASCII, and ROUGE-1.5.5 drops it: use --unicode (unicode=True)")
        elif not counted:
            _warn(f"{role} is empty or has no words, so it scores 0")
        return Tokens(list(chain.from_iterable(counted)), sentences)

    def _sentences(self, text: str) -> list[list[str]]:
        folded = fold_unicode(text) if self.unicode else fold_ascii(text)
        sentences = filter(None, map(str.split, folded.split("\n")))
        if self.stem:
            return [list(map(STEMS.__getitem__, sentence)) for sentence in sentences]
        return list(sentences)

    def _combine(self, metric: str, counts: list[Counts]) -> Score:
        if self.best:
            # The script compares n-gram recalls as it prints them, so the first of a near tie wins.
            digits = 20 if metric in ("rouge-l", "rouge-w") else 5
            counts = [max(counts, key=lambda count: round(count[0] / (count[1] or 1), digits))]
        power = WEIGHT if metric == "rouge-w" else 1
        hits = in_references = in_summary = 0.0
        for shared, reference_size, summary_size in counts:
            hits += shared
            # For ROUGE-W the script weights the reference's length twice, so a copy scores under 1.
            in_references += reference_size**power
            in_summary += summary_size**power
        if not hits:
            return Score(0.0, 0.0, 0.0)
        recall, precision = (hits / in_references) ** (1 / power), (hits / in_summary) ** (1 / power)
        return Score(recall, precision, 2 * recall * precision / (recall + precision))


def rouge(
    summary: str,
    references: str | Iterable[str],
    *,
    words: int | None = None,
    bytes: int | None = None,
    stem: bool = True,
    metrics: Sequence[str] = DEFAULT_METRICS,
    best: bool = False,
    unicode: bool = False,
) -> Scores:
    """Score a summary against one or more references, as ROUGE-1.5.5 does. `Rouge` explains the settings."""
    scorer = Rouge(metrics=metrics, words=words, bytes=bytes, stem=stem, best=best, unicode=unicode)
    return scorer.score(summary, references)


def _usable(references: str | Iterable[str]) -> list[str]:
    """The references that hold text: a blank one would lower the pooled precision."""
    texts = (
        list(references)
        if isinstance(references, Iterable) and not isinstance(references, str)
        else [references]
    )
    usable = []
    for text in texts:
        if not isinstance(text, str):
            raise MdsumError(f"a reference must be a string, not {type(text).__name__}")
        if text.strip():
            usable.append(text)
    if not usable:
        raise MdsumError("there is no reference with any text in it")
    if len(usable) < len(texts):
        _warn("an empty reference was left out")
    return usable


def _warn(message: str) -> None:
    warnings.warn(message, MdsumWarning, stacklevel=4)
