"""From a kernel to a summary, by greedy MAP."""

import numpy as np

from mdsumlib.methods.dpp.kernel import GrowingSet
from mdsumlib.methods.dpp.model import Settings
from mdsumlib.methods.selection import Budget, Draft, Selection
from mdsumlib.topic import Topic


def greedy_map(topic: Topic, budget: Budget, L: np.ndarray, settings: Settings) -> Draft:
    """Add the sentence that makes det(L_Y) largest, until the budget is spent."""
    selection, chosen = Selection(topic, budget, settings.min_words), GrowingSet(L)
    discounts = selection.costs ** float(settings.length_power)
    while (index := selection.best(chosen.gains / discounts)) is not None:
        selection.add(index, chosen.gains[index])
        chosen.add(index)
    return selection.draft()
