"""LexRank (Erkan and Radev 2004): a sentence is central if central sentences resemble it."""

import numpy as np

from mdsumlib.methods.ranking import take_in_order
from mdsumlib.methods.selection import Budget, Draft
from mdsumlib.methods.vectors import cosine_similarity
from mdsumlib.topic import Topic

_MOST_STEPS = 200  # The error shrinks by the damping factor at each step.


def summarize(
    topic: Topic, budget: Budget, *, threshold: float = 0.1, redundancy: float = 0.3, min_words: int = 9
) -> Draft:
    """Sentences by falling centrality, but for those whose cosine with a chosen one is over `redundancy`."""
    scores = centrality(cosine_similarity(topic), threshold)
    return take_in_order(topic, budget, scores, redundancy, min_words)


def centrality(similarity: np.ndarray, threshold: float = 0.1, damping: float = 0.85) -> np.ndarray:
    """Where a walk spends its time if it follows links of at least `threshold`, in proportion to their
    weight, and otherwise (1 - `damping`) jumps anywhere. `similarity` is symmetric with a positive diagonal.
    """
    links = np.where(similarity >= min(threshold, 1), similarity, 0.0)
    degrees = links.sum(axis=1)
    scores = np.full(len(links), 1 / len(links))
    for _ in range(_MOST_STEPS):
        previous, scores = scores, (1 - damping) / len(links) + damping * (links @ (scores / degrees))
        if np.abs(scores - previous).sum() < 1e-8:
            break
    return scores
