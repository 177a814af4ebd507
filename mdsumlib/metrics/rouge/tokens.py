"""From a text to the tokens that ROUGE counts: the length limit, the token rule and stemming."""

import string
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any

from mdsumlib.metrics.rouge import stemming

_KEPT = string.ascii_letters + string.digits + "\n"
_FOLD = bytes(ord(chr(code).lower()) if chr(code) in _KEPT else ord(" ") for code in range(256))
_UNSPACED_SCRIPTS = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_MEMO_SIZE = 1 << 18


class StemMemo(dict[str, str]):
    """A stemmer as a dictionary, whose look-up takes half the time of a cached call."""

    def __init__(self, stemmer: Callable[[str], str]) -> None:
        self._stemmer = stemmer

    def __missing__(self, token: str) -> str:
        if len(self) >= _MEMO_SIZE:
            self.clear()
        stem = self[token] = self._stemmer(token)
        return stem


STEMS = StemMemo(stemming.stem)


def tokenize(text: str, stem: bool = True) -> list[str]:
    """ROUGE-1.5.5's tokens: runs of ASCII letters and digits, in lower case."""
    tokens = fold_ascii(text).split()
    return list(map(STEMS.__getitem__, tokens)) if stem else tokens


def fold_ascii(text: str) -> str:
    """The text with its lines kept, and nothing in them but tokens and spaces."""
    return text.encode("ascii", "replace").translate(_FOLD).decode("ascii")


def fold_unicode(text: str) -> str:
    """As `fold_ascii`, for any script. Where words are not spaced, each character is a token."""
    lines = unicodedata.normalize("NFKC", text).casefold().split("\n")
    return "\n".join(" ".join(_unicode_token().findall(line)) for line in lines)


@cache
def _unicode_token() -> Any:
    import regex  # The standard library's patterns know neither scripts nor combining marks.

    letter = r"[\p{L}\p{N}]"
    unspaced = f"[{letter}&&[{_UNSPACED_SCRIPTS}]]"
    spaced = f"[{letter}--[{_UNSPACED_SCRIPTS}]]"
    return regex.compile(rf"{unspaced}\p{{M}}*|(?:{spaced}\p{{M}}*)+", regex.VERSION1)


def is_mostly_dropped(text: str) -> bool:
    """Whether more than half of the letters and digits lie outside ASCII."""
    if text.isascii():
        return False
    ascii_only = text.encode("ascii", "ignore")
    if 8 * (len(text) - len(ascii_only)) < sum(map(len, ascii_only.translate(_FOLD).split())):
        return False
    alphanumeric = "".join(filter(str.isalnum, text))
    return 2 * len(alphanumeric.encode("ascii", "ignore")) < len(alphanumeric)


def cut_words(text: str, limit: int) -> str:
    """The first `limit` words, as the script's -l counts them: between ASCII white space."""
    kept = []
    for line in _encode(text).split(b"\n"):
        words = line.split()
        if words and line[:1].isspace():
            words.insert(0, b"")  # The script counts an indent as a word.
        if len(words) >= limit:
            kept.append(b" ".join(words[:limit]))
            break
        kept.append(line)
        limit -= len(words)
    return b"\n".join(kept).decode("utf-8", "ignore")


def cut_bytes(text: str, limit: int, *, per_line: bool = False) -> str:
    """The first `limit` bytes of UTF-8, line breaks not counted, as the script's -b.

    For ROUGE-L and -W the script forgets to add up the lines, and stops only at one that reaches the
    limit alone: that is `per_line`.
    """
    kept = []
    for line in _encode(text).split(b"\n"):
        kept.append(line[:limit])
        if len(line) >= limit:
            break
        if not per_line:
            limit -= len(line)
    return b"\n".join(kept).decode("utf-8", "ignore")


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "replace")
