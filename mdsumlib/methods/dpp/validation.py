"""Cross-validation over training topics, for choosing the DPP's settings or its similarity."""

from collections.abc import Callable, Sequence

import numpy as np

from mdsumlib.errors import MdsumError
from mdsumlib.methods.dpp.decoding import greedy_map
from mdsumlib.methods.dpp.model import DppModel, Settings
from mdsumlib.methods.dpp.training import TARGET_BUDGET, fit, make_examples
from mdsumlib.methods.finishing import finish
from mdsumlib.methods.selection import Budget, Draft
from mdsumlib.topic import Topic

Decoder = Callable[[Topic, Budget, np.ndarray, Settings], Draft]


def cross_validate(
    topics: Sequence[Topic],
    settings: Settings,
    similarities: Sequence[np.ndarray] | None = None,
    folds: int = 4,
    decoder: Decoder = greedy_map,
) -> list[str]:
    """Each topic's summary, 100 words filled, by a model trained on the other folds.

    Topic i is in fold i % folds.
    """
    if min(folds, len(topics)) < 2:
        raise MdsumError("cross-validation needs at least 2 topics and 2 folds")
    examples = make_examples(topics, settings, similarities)
    texts, weights = [""] * len(topics), None
    for fold in range(min(folds, len(topics))):
        # The maximum is unique, so starting from the last fold's weights saves time and leaks nothing.
        weights = fit([e for i, e in enumerate(examples) if i % folds != fold], settings.penalty, weights)
        model = DppModel(weights, settings)
        for i in range(fold, len(topics), folds):
            L = model.kernel(topics[i], None if similarities is None else similarities[i])
            texts[i] = finish(decoder(topics[i], TARGET_BUDGET, L, settings), topics[i], TARGET_BUDGET).text
    return texts
