"""Where paragraphs begin and end, whether or not the text is hard-wrapped."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mdsumlib.topic import Span

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_LIST_ITEM = re.compile(r"(?:[*\u2022]|\d{1,2}[.)]) ")
_CLOSING = tuple('.!?:"\u201d\u3002\uff01\uff1f')
# Nobody hard-wraps wider than this, so a longer line means one paragraph a line.
_WIDEST_WRAP = 140


def paragraph_spans(text: str) -> Iterator[Span]:
    """Paragraphs end at a blank line, an indent, or a line that stops short of the margin."""
    lines = list(_LINE.finditer(text))
    if not lines:
        return
    margin = max(len(line[0]) for line in lines)
    start = lines[0].start()
    for line, following in pairwise(lines):
        if _is_break(text, line, following, margin):
            yield start, line.end()
            start = following.start()
    yield start, lines[-1].end()


def _is_break(text: str, line: re.Match[str], following: re.Match[str], margin: int) -> bool:
    gap = text[line.end() : following.start()]
    if gap.count("\n") > 1:
        return True
    if following[0][0].islower():
        return False
    if margin > _WIDEST_WRAP:
        return True
    if line[0].endswith(_CLOSING):
        indent = len(gap) - gap.index("\n") - 1
        if indent > line.start() - text.rfind("\n", 0, line.start()) - 1 or _LIST_ITEM.match(following[0]):
            return True
    next_word = following[0].split(maxsplit=1)[0]
    return len(line[0]) + len(next_word) < 0.7 * margin
