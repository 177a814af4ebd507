"""Reader-aware multi-document summarization (Li, Bing, Lam, Li and Liao 2015).

Sparse coding scores the sentences by how well they rebuild the news and the comments. One ILP then
chooses phrases of those sentences, and the form in which each person, place and organization is named.
"""

from mdsumlib.methods.ramds.composing import compose
from mdsumlib.methods.ramds.settings import Settings
from mdsumlib.methods.selection import Budget, Draft
from mdsumlib.topic import Topic


def summarize(
    topic: Topic,
    budget: Budget,
    *,
    comment_weight: float = Settings.comment_weight,
    compress: bool = Settings.compress,
    rewrite: bool = Settings.rewrite,
    solver: str = Settings.solver,
    time_limit: float = Settings.time_limit,
) -> Draft:
    """A `comment_weight` of 1 is the paper's; 0 ignores the comments. `time_limit` is in seconds."""
    return compose(topic, budget, Settings(comment_weight, compress, rewrite, solver, time_limit))
