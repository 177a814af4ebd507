"""Gather the safe cuts of a sentence, and offer their most promising combinations."""

import re
from collections.abc import Sequence
from dataclasses import dataclass


from mdsumlib.errors import MdsumError
from mdsumlib.text.compression import asides, attribution, clauses, modifiers
from mdsumlib.text.compression.cuts import Cut, Tree, is_clause
from mdsumlib.text.compression.guards import is_safe, strands_reference
from mdsumlib.text.compression.mending import apply_cuts
from mdsumlib.text.syntax import parse
from mdsumlib.topic import Sentence, Span, Topic

MIN_WORDS = 7
MAX_VARIANTS = 24
# The parser is unreliable on longer sentences.
MAX_SENTENCE_WORDS = 70
_MAX_COMBINATIONS = 512
_RULES = (
    attribution.attributions,
    asides.brackets,
    asides.dashes,
    asides.noun_asides,
    asides.descriptions_before_names,
    clauses.leading_phrases,
    clauses.trailing_clauses,
    clauses.closing_relatives,
    clauses.conjuncts,
    modifiers.connectives,
    modifiers.times,
    modifiers.circumstances,
    modifiers.colour,
    modifiers.fillers,
)
_STATEMENT_END = re.compile(r"""\.["'\u201d\u2019]*$""")


@dataclass(frozen=True)
class Variant:
    """A shorter sentence. `pieces` are the spans of its Document's text that it keeps."""

    text: str
    pieces: tuple[Span, ...]
    cuts: tuple[str, ...] = ()  # the kind of each cut


def shorter_variants(topic: Topic, indices: Sequence[int], limit: int = MAX_VARIANTS) -> list[list[Variant]]:
    """For each of these sentences of the topic, up to `limit` variants; the whole sentence is not one."""
    if topic.language != "en":
        raise MdsumError(f"compression supports English only, not {topic.language!r}")
    sentences = [topic.sentences[index] for index in indices]
    texts = [s.text for s in sentences if MIN_WORDS < s.words <= MAX_SENTENCE_WORDS]
    trees = {parsed.text: Tree(parsed) for parsed in parse(texts)}
    return [
        _variants(trees[s.text], s, topic.documents[s.document].text, limit) if s.text in trees else []
        for s in sentences
    ]


def safe_cuts(tree: Tree) -> list[Cut]:
    if tree.root is None or not is_clause(tree.root) or tree.has_stray_quote:
        return []
    if not _STATEMENT_END.search(tree.text) or tree.text.isupper():
        return []
    found: dict[Span, Cut] = {}
    for rule in _RULES:
        for cut in rule(tree):
            if is_safe(tree, cut):
                found.setdefault((cut.start, cut.stop), cut)
    return list(found.values())


def _variants(tree: Tree, sentence: Sentence, source: str, limit: int) -> list[Variant]:
    if _inside_quotation(source, sentence.start):
        return []
    combinations: list[tuple[Cut, ...]] = [()]
    for cut in safe_cuts(tree):
        if len(combinations) < _MAX_COMBINATIONS:
            combinations += [(*chosen, cut) for chosen in combinations if all(map(cut.goes_with, chosen))]
    places = _source_places(sentence, source)
    variants: dict[str, Variant] = {}
    for chosen in sorted(combinations[1:], key=_preference):
        if len(variants) == limit:
            break
        mended = None if strands_reference(tree, chosen) else apply_cuts(tree, chosen)
        if mended and len(mended[0].split()) >= MIN_WORDS:
            pieces = tuple((places[start], places[end - 1] + 1) for start, end in mended[1])
            variants.setdefault(mended[0], Variant(mended[0], pieces, tuple(cut.kind for cut in chosen)))
    return list(variants.values())


def _preference(chosen: Sequence[Cut]) -> tuple[int, int]:
    """Small cuts nearly always pay, so first come the combinations that make all of them."""
    small = sum(
        cut.kind in ("time", "connective", "adverb", "age", "parenthetical", "attribution") for cut in chosen
    )
    return -small, len(chosen)


def _inside_quotation(source: str, start: int) -> bool:
    """Whether the last quotation mark of the paragraph so far is an opening one."""
    paragraph = re.split(r"\n\s*\n", source[max(0, start - 600) : start])[-1]
    marks = re.findall(r"""(``|\u201c|(?<!\S)"(?=\w))|''|["\u201d]""", paragraph)
    return bool(marks and marks[-1])


def _source_places(sentence: Sentence, source: str) -> dict[int, int]:
    """Where each visible character of the sentence stands in its document, which may be hard-wrapped."""
    here = (i for i, character in enumerate(sentence.text) if not character.isspace())
    there = (i for i in range(sentence.start, sentence.end) if not source[i].isspace())
    return dict(zip(here, there, strict=True))
