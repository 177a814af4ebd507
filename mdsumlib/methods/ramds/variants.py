"""The method under any `Settings`, for ablations."""

from typing import Any

from mdsumlib.methods.finishing import finish
from mdsumlib.methods.ramds.composing import compose
from mdsumlib.methods.ramds.settings import Settings
from mdsumlib.methods.selection import Budget
from mdsumlib.topic import Topic


def variant_record(topic: Topic, words: int, **changes: Any) -> dict[str, Any]:
    budget = Budget(words)
    return finish(compose(topic, budget, Settings(**changes)), topic, budget, "ramds").to_dict()
