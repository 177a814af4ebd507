"""The functions that `import mdsumlib` offers."""

from collections.abc import Iterable
from typing import Any

from mdsumlib.methods.registry import DEFAULT_METHOD
from mdsumlib.methods.runner import run_method
from mdsumlib.methods.selection import Budget
from mdsumlib.text.sentences import build_topic
from mdsumlib.topic import Document, Summary


def summarize(
    documents: Iterable[str | Document] | str,
    method: str = DEFAULT_METHOD,
    *,
    words: int | None = None,
    sentences: int | None = None,
    fill: bool = False,
    compress: bool = False,
    comments: Iterable[str] | None = None,
    query: str | None = None,
    language: str = "en",
    seed: int = 0,
    **settings: Any,
) -> Summary:
    """Summarize texts on one subject in at most `words` words (100 by default) or `sentences` sentences."""
    topic = build_topic(
        [documents] if isinstance(documents, str) else documents,
        comments=list(comments or ()),
        query=query or "",
        language=language,
    )
    if compress:
        settings["compress"] = True
    return run_method(
        method, topic, Budget(100 if words is None else words, sentences, fill), seed=seed, **settings
    )
