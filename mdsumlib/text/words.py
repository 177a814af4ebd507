"""Words as a budget counts them: between white space, as ROUGE does; a Chinese character is one."""

import re

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
_WIDE_PUNCTUATION = "\u3001-\u303f\uff01-\uff0f\uff1a-\uff20"
_HAS_HAN = re.compile(f"[{HAN}]")
_WORD = re.compile(rf"[{HAN}][{_WIDE_PUNCTUATION}\u201d\u2019]*|[^\s{HAN}]+")
# Line ends that stand for no space: after a word's hyphen, and between Chinese characters.
_SEAMLESS_BREAK = re.compile(
    rf"(?:(?<=\w-)|(?<=[{HAN}{_WIDE_PUNCTUATION}]))[ \t]*\r?\n[ \t]*(?=[\w{_WIDE_PUNCTUATION}])"
)


def count_words(text: str) -> int:
    if text.isascii() or not _HAS_HAN.search(text):
        return len(text.split())
    return len(_WORD.findall(text))


def first_words(text: str, count: int) -> str:
    """The start of `text`, up to the end of its `count`-th word."""
    end = 0
    for _, word in zip(range(count), _WORD.finditer(text), strict=False):
        end = word.end()
    return text[:end]


def one_line(text: str) -> str:
    """Undo hard wrapping and squeeze white space."""
    if "\n" in text:
        text = _SEAMLESS_BREAK.sub("", text)
    return " ".join(text.split())


def sentence_key(text: str) -> str:
    """Equal for sentences that differ in case, spacing or punctuation only."""
    return "".join(filter(str.isalnum, text)).casefold() or text
