"""Multi-document summarization on a CPU, and ROUGE as the official script computes it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mdsumlib.api import summarize
    from mdsumlib.errors import MdsumError, MdsumWarning
    from mdsumlib.metrics.rouge import rouge
    from mdsumlib.topic import Document, Summary

__version__ = "0.1.0"
__all__ = ["Document", "MdsumError", "MdsumWarning", "Summary", "rouge", "summarize"]

_HOMES = {
    "Document": "topic",
    "MdsumError": "errors",
    "MdsumWarning": "errors",
    "Summary": "topic",
    "rouge": "metrics.rouge",
    "summarize": "api",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `mdsum --help` does not wait for numpy.
    if name not in _HOMES:
        raise AttributeError(f"module 'mdsumlib' has no attribute {name!r}")
    return getattr(import_module(f"mdsumlib.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
