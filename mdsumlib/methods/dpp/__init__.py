"""A determinantal point process over sentences (Kulesza and Taskar 2011, as in Cho et al. 2019)."""

from pathlib import Path

import numpy as np

from mdsumlib.methods.dpp.decoding import greedy_map
from mdsumlib.methods.dpp.model import DppModel
from mdsumlib.methods.selection import Budget, Draft
from mdsumlib.topic import Topic

SHIPPED_MODEL = Path(__file__).parents[2] / "weights" / "dpp.json"


def summarize(
    topic: Topic,
    budget: Budget,
    *,
    model: DppModel | str | Path | None = None,
    similarity: np.ndarray | None = None,
) -> Draft:
    """`model` defaults to the shipped one, and `similarity`, over all the sentences, to their cosines."""
    if not isinstance(model, DppModel):
        model = DppModel.load(model or SHIPPED_MODEL)
    return greedy_map(topic, budget, model.kernel(topic, similarity), model.settings)
