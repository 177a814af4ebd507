"""TF-IDF sentence vectors whose IDF comes from the language at large, as the classic systems' did.

An IDF counted within the topic would mark down the very words that the topic is about.
"""

import numpy as np
from scipy import sparse

from mdsumlib.text.terms import Terms, topic_terms, unit_rows
from mdsumlib.topic import Topic

_ARTICLE_WORDS = 500


def background_idf(terms: Terms) -> np.ndarray:
    """Minus the log of the chance that a news article of ordinary words holds each stem."""
    uses_per_article = _ARTICLE_WORDS * 10 ** (terms.zipf - 9)
    return -np.log(-np.expm1(-uses_per_article))


def sentence_vectors(topic: Topic) -> sparse.csr_array:
    """Unit-length rows over the content words; a sentence without any is zero."""
    terms = topic_terms(topic)
    return unit_rows(terms.content_counts, background_idf(terms))


def cosine_similarity(topic: Topic) -> np.ndarray:
    """The cosine of every pair of sentences, with 1 on the diagonal."""
    vectors = sentence_vectors(topic)
    similarity = (vectors @ vectors.T).toarray()
    np.fill_diagonal(similarity, 1.0)
    return similarity
