"""From a topic and a model to the search problem."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from mdsumlib.methods.expected_coverage.candidates import Candidate, make_candidates, shortlist
from mdsumlib.methods.expected_coverage.features import TopicFeatures, coverage_terms
from mdsumlib.methods.expected_coverage.model import CoverageModel
from mdsumlib.methods.expected_coverage.problem import Problem
from mdsumlib.methods.expected_coverage.steering import interest, shifted
from mdsumlib.methods.selection import Budget
from mdsumlib.metrics.readability import NEAR_DUPLICATE, word_overlap
from mdsumlib.text.surnames import find_surnames
from mdsumlib.text.terms import text_terms
from mdsumlib.topic import Topic

# At an F of 0.4, one more token pays only if it brings 0.2 hits.
_HITS_PER_TOKEN = 0.2


@dataclass(frozen=True)
class Weights:
    """What a bigram hit counts beside a stem hit, and the log-odds that steering may add."""

    bigram: float
    query: float = 0.0
    comments: float = 0.0


def plan(
    topic: Topic, budget: Budget, model: CoverageModel, weights: Weights, compress: bool = False
) -> tuple[list[Candidate], Problem]:
    features, words = TopicFeatures(topic), budget.expected_words
    steer = np.zeros(len(features.terms.stems))
    for weight, texts in ((weights.query, [topic.query]), (weights.comments, topic.comments)):
        if weight and any(texts):
            steer += weight * interest(features, texts)
    chances = shifted(model.stems.chances(features.stems(words)), steer[:, None])

    indices = shortlist(features, chances, budget)
    surnames = find_surnames(s.text for s in topic.sentences) if topic.language == "en" else frozenset()
    candidates = make_candidates(topic, indices, surnames, compress)
    texts = [candidate.sentence.text for candidate in candidates]
    terms = coverage_terms(texts, topic.language)
    stem_counts, bigram_counts = features.term_counts(terms)
    stems, bigrams = np.unique(stem_counts.indices), np.unique(bigram_counts.indices)
    bigram_steer = (steer[features.terms.bigrams.first] + steer[features.terms.bigrams.second])[bigrams] / 2
    bigram_chances = shifted(model.bigrams.chances(features.bigrams(bigrams, words)), bigram_steer[:, None])
    counts = sparse.hstack([stem_counts[:, stems], bigram_counts[:, bigrams]], format="csr")
    worth = np.vstack([chances[stems], weights.bigram * bigram_chances])

    costs = np.array([budget.cost(text) for text in texts], dtype=np.int64)
    sources = np.array([candidate.source for candidate in candidates], dtype=np.int64)
    faulty = np.array([candidate.faulty for candidate in candidates], dtype=bool)
    needs, gives = _dependencies(candidates)
    hits = counts.sign() @ worth[:, 0]
    problem = Problem(
        counts=counts,
        worth=worth,
        costs=costs,
        bonus=_length_bonus(np.diff(terms.offsets), costs, budget),
        limit=budget.limit,
        conflicts=(word_overlap(text_terms(texts, topic.language)) >= NEAR_DUPLICATE)
        | (sources == sources[:, None]),
        faulty=faulty,
        openers=_openers(features.positions[sources], hits, ~faulty & ~needs.any(axis=1), texts),
        needs=needs,
        gives=gives,
    )
    return candidates, problem


def _length_bonus(tokens: np.ndarray, costs: np.ndarray, budget: Budget) -> np.ndarray:
    """Tokens cost precision. What the budget has paid for is given back, so that it gets used."""
    paid = costs if budget.sentences is None else tokens.max(initial=0)
    # Hyphens and digits make more tokens than words; Chinese has fewer, and must not gain by it.
    return _HITS_PER_TOKEN * (np.minimum(paid - tokens, 0) if budget.sentences is None else paid - tokens)


def _dependencies(candidates: Sequence[Candidate]) -> tuple[np.ndarray, np.ndarray]:
    needed = sorted({need for candidate in candidates for need in candidate.needs}, key=str)
    shape = len(candidates), len(needed)
    needs = np.array([[need in candidate.needs for need in needed] for candidate in candidates], dtype=bool)
    gives = np.array([[need in candidate.gives for need in needed] for candidate in candidates], dtype=bool)
    return needs.reshape(shape), gives.reshape(shape)


def _openers(positions: np.ndarray, hits: np.ndarray, sound: np.ndarray, texts: Sequence[str]) -> np.ndarray:
    """A sentence states the event if it stands alone, comes early in its report and holds the key terms."""
    statements = sound & np.array(
        [text[0] not in '"\u201c`' and "?" not in text for text in texts], dtype=bool
    )
    for eligible in (statements & (positions < 2), statements & (positions < 5), statements, sound):
        if eligible.any():
            return eligible & (hits >= 0.6 * hits[eligible].max())
    return np.ones(len(texts), dtype=bool)
