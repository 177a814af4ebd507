"""Every summarizer by name. Listing them imports none of them."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from mdsumlib.errors import MdsumError, require

DEFAULT_METHOD = "expected-coverage"

EXTRA_MODULES = {
    "syntax": ("spacy",),
    "neural": ("torch", "safetensors"),
    "capsnet": ("torch", "safetensors", "spacy"),
    "bart": ("torch", "transformers"),
}


@dataclass(frozen=True)
class Method:
    name: str
    target: str  # "module" or "module:function" under mdsumlib.methods; the function is `summarize`
    description: str
    extra: str = ""
    max_sentences: int | None = None  # larger topics are pruned to this many candidates
    steered_by: tuple[str, ...] = ()
    extractive: bool = True
    english_only: bool = False

    @property
    def module(self) -> str:
        return f"mdsumlib.methods.{self.target.partition(':')[0]}"

    def load(self) -> Callable[..., Any]:
        if self.extra:
            require(self.extra, f"method {self.name}", *EXTRA_MODULES[self.extra])
        return getattr(import_module(self.module), self.target.partition(":")[2] or "summarize")


def _capsnet(name: str, function: str, description: str) -> Method:
    return Method(name, f"dpp_capsnet:{function}", description, "capsnet", 600, english_only=True)


def _generator(name: str, description: str, extra: str, max_sentences: int | None = None) -> Method:
    module = name.replace("-", "_")
    return Method(name, module, description, extra, max_sentences, extractive=False, english_only=True)


METHODS = {
    method.name: method
    for method in (
        Method(
            "expected-coverage",
            "expected_coverage",
            "covers the most of what a human summary is predicted to hold",
            steered_by=("comments", "query"),
        ),
        Method("dpp", "dpp", "determinantal point process, cosine similarity", max_sentences=700),
        _capsnet("dpp-capsnet", "summarize_capsnet", "DPP, capsule-network similarity (Cho et al. 2019)"),
        _capsnet("dpp-combined", "summarize_combined", "DPP, both similarities mixed (Cho et al. 2019)"),
        Method(
            "ramds",
            "ramds",
            "reader-aware sparse coding, compression and rewriting (Li et al. 2015)",
            "syntax",
            max_sentences=3000,
            steered_by=("comments",),
            extractive=False,
            english_only=True,
        ),
        Method("lead", "lead", "the opening sentences"),
        Method("random", "random_choice", "sentences drawn at random"),
        Method("lexrank", "lexrank", "centrality in the similarity graph", max_sentences=3000),
        Method("centroid", "centroid", "similarity to the topic's mean vector"),
        Method("sumbasic", "sumbasic", "frequent words, discounted once used"),
        Method("klsum", "klsum", "the word distribution nearest the topic's"),
        Method("icsi", "icsi", "exact bigram coverage by an ILP", max_sentences=1500),
        Method("mead", "mead", "centroid and position scores"),
        Method("dsdr", "dsdr", "non-negative reconstruction of the documents", max_sentences=1000),
        Method("mds-sparse", "mds_sparse", "sparse reconstruction, simulated annealing", max_sentences=1500),
        _generator("opinosis", "paths through a word graph (Ganesan et al. 2010)", "syntax", 1500),
        _generator("pointer-gen", "pointer-generator network (See et al. 2017)", "neural"),
        _generator("extract-rewrite", "LexRank's sentences, each rewritten as a headline", "neural", 3000),
        _generator("bart", "facebook/bart-large-cnn", "bart"),
    )
}


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise MdsumError(f"unknown method {name!r}; choose from {', '.join(METHODS)}")
    return METHODS[name]
