"""How sure a mean over topics is: seeded bootstrap intervals and a paired test."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mdsumlib.errors import MdsumError

RESAMPLES = 10_000
_CELLS_AT_ONCE = 1 << 20


class Interval(NamedTuple):
    mean: float
    low: float
    high: float


class Comparison(NamedTuple):
    difference: float
    low: float
    high: float
    p_value: float


def bootstrap_interval(values: ArrayLike, *, seed: int = 0) -> Interval:
    """The mean of one value per topic, with its 95% percentile bootstrap interval."""
    sample = _sample(values)
    rng = np.random.default_rng(seed)
    means = [sample[rng.integers(len(sample), size=shape)].mean(axis=1) for shape in _blocks(len(sample))]
    low, high = np.percentile(np.concatenate(means), [2.5, 97.5])
    return Interval(float(sample.mean()), float(low), float(high))


def paired_test(a: ArrayLike, b: ArrayLike, *, seed: int = 0) -> Comparison:
    """The mean of a - b over the same topics, with its 95% bootstrap interval and a two-sided p-value.

    If the systems are alike, each topic's difference is as likely to have the other sign. The p-value is
    the share of sign patterns with a mean at least as far from 0: of all patterns where there are at most
    RESAMPLES, else of that many random ones and the observed one.
    """
    first, second = _sample(a), _sample(b)
    if len(first) != len(second):
        raise MdsumError(
            f"a paired test needs the same topics, but has {len(first)} and {len(second)} values"
        )
    differences = first - second
    topics = len(differences)
    if topics < RESAMPLES.bit_length():
        flips = np.arange(2**topics)[:, None] >> np.arange(topics) & 1
        totals = (1 - 2 * flips) @ differences
    else:
        rng = np.random.default_rng(seed)
        drawn = [np.where(rng.random(shape) < 0.5, -1.0, 1.0) @ differences for shape in _blocks(topics)]
        totals = np.concatenate([*drawn, [differences.sum()]])
    rounding = 1e-12 * np.abs(differences).sum()
    p_value = float(np.mean(np.abs(totals) >= abs(differences.sum()) - rounding))
    return Comparison(*bootstrap_interval(differences, seed=seed), p_value)


def _sample(values: ArrayLike) -> np.ndarray:
    sample = np.asarray(values, dtype=float)
    if sample.ndim != 1 or not sample.size or not np.isfinite(sample).all():
        raise MdsumError("an interval needs a list of one or more finite numbers")
    return sample


def _blocks(topics: int) -> Iterator[tuple[int, int]]:
    """Shapes that add up to RESAMPLES rows, each small enough to keep memory flat."""
    rows = max(1, _CELLS_AT_ONCE // topics)
    for done in range(0, RESAMPLES, rows):
        yield min(rows, RESAMPLES - done), topics
