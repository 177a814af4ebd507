"""Keep large topics affordable: choose the candidates before any step that compares all pairs."""

from dataclasses import replace

import numpy as np

from mdsumlib.methods.selection import first_occurrences
from mdsumlib.text.terms import topic_terms
from mdsumlib.topic import Topic


def prune(topic: Topic, keep: int) -> Topic:
    """The `keep` distinct sentences that are nearest the topic's centroid and earliest in their document."""
    vectors = topic_terms(topic).tfidf
    centrality = vectors @ vectors.sum(axis=0)
    positions = np.array([sentence.position for sentence in topic.sentences])
    promise = centrality * (1 + 1 / np.sqrt(1 + positions))
    distinct = np.flatnonzero(first_occurrences(topic))
    best = np.sort(distinct[np.argsort(-promise[distinct], kind="stable")[:keep]])
    return replace(topic, sentences=tuple(topic.sentences[index] for index in best))
