"""Run any method on a topic, with the rules that hold for all of them."""

import inspect
from dataclasses import replace
from typing import Any

from mdsumlib.errors import MdsumError
from mdsumlib.methods.finishing import finish
from mdsumlib.methods.pruning import prune
from mdsumlib.methods.registry import find_method
from mdsumlib.methods.selection import Budget, Draft, extract, first_occurrences
from mdsumlib.topic import Summary, Topic


def check_request(name: str, language: str, settings: dict[str, Any]) -> None:
    """Refuse a method that is unknown, not installed, or asked for what it cannot do."""
    method = find_method(name)
    accepted = list(inspect.signature(method.load()).parameters)[2:]
    if unknown := sorted(settings.keys() - accepted):
        raise MdsumError(
            f"method {name} has no setting {unknown[0]!r}; it has: {', '.join(accepted) or 'none'}"
        )
    if method.english_only and language != "en":
        raise MdsumError(f"method {name} supports English only; the default method supports {language!r}")


def run_method(name: str, topic: Topic, budget: Budget, *, seed: int = 0, **settings: Any) -> Summary:
    check_request(name, topic.language, settings)
    if not topic.sentences:
        raise MdsumError("the input holds no text to summarize")
    if _fits_whole(topic, budget):
        whole = [extract(topic, index) for index in range(len(topic.sentences))]
        return finish(Draft(whole), topic, replace(budget, fill=False), name)

    method = find_method(name)
    summarize = method.load()
    if "seed" in inspect.signature(summarize).parameters:
        settings["seed"] = seed
    candidates, notes = topic, []
    if method.max_sentences and len(topic.sentences) > method.max_sentences:
        candidates = prune(topic, method.max_sentences)
        notes.append(f"pruned {len(topic.sentences):,} sentences to {len(candidates.sentences):,} candidates")

    summary = finish(summarize(candidates, budget, **settings), topic, budget, name)
    if not summary.sentences:
        fallback = Draft([extract(prune(topic, 1), 0)])
        summary = finish(fallback, topic, replace(budget, fill=budget.sentences is None), name)
        notes.append(f"{name} found no sentence that fits the budget; this is the most central one")
    return replace(summary, notes=(*notes, *summary.notes))


def summary_record(name: str, topic: Topic, budget: Budget, **settings: Any) -> dict[str, Any]:
    """`run_method` as plain data, which is cheap to send back from a worker and to store."""
    return run_method(name, topic, budget, **settings).to_dict()


def _fits_whole(topic: Topic, budget: Budget) -> bool:
    costs = budget.costs(topic)
    # Most topics are over budget within their first sentences, so look at those first.
    opening = replace(topic, sentences=topic.sentences[: budget.limit // 4 + 2])
    if costs[: len(opening.sentences)][first_occurrences(opening)].sum() > budget.limit:
        return False
    return bool(costs[first_occurrences(topic)].sum() <= budget.limit)
