"""ROUGE (Lin 2004), equal to the official script ROUGE-1.5.5, without Perl."""

from mdsumlib.metrics.rouge.scorer import DEFAULT_METRICS, References, Rouge, Score, Scores, rouge
from mdsumlib.metrics.rouge.stemming import stem
from mdsumlib.metrics.rouge.tokens import tokenize

__all__ = ["DEFAULT_METRICS", "References", "Rouge", "Score", "Scores", "rouge", "stem", "tokenize"]
