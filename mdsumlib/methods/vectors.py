"""Similarities between the sentences of a topic."""

import numpy as np

from mdsumlib.text.terms import topic_terms
from mdsumlib.topic import Topic


def cosine_similarity(topic: Topic) -> np.ndarray:
    """The TF-IDF cosine of every pair of sentences, with 1 on the diagonal."""
    vectors = topic_terms(topic).tfidf
    similarity = (vectors @ vectors.T).toarray()
    np.fill_diagonal(similarity, 1.0)
    return similarity
