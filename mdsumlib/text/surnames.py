"""Who is called by a bare surname, and which sentences introduce them. Needs capitals, not a parser."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from mdsumlib.text.languages import stop_words

_WORD = r"(?:(?:al|el|d)['-])?[A-Z\u00c0-\u00de](?:[^\W\d_]|-(?=[A-Z])|['\u2019](?=[A-Z]))*"
_LINK = r"(?:(?<=\b[A-Z])\. | (?:(?:bin|van|von|de|del|der|da|di|la) ){0,2})"
_NAME_RUN = re.compile(rf"(?<![\w-]){_WORD}(?:{_LINK}{_WORD})*")
# A surname does not follow these; a place or an institution does.
_BEFORE_A_PLACE = re.compile(r"\b(?:[Tt]he|[Aa]n?|[Ii]n|[Aa]t|near|across|\w+ern)$")
_PARTS_OF_PLACES = re.compile(
    r"(?:North|South|East|West)(?:ern)?|Central|Latin|Middle|New|United|Republic|[A-Z]{2,}|S"
)
_ABBREVIATIONS = frozenset("Gen Col Lt Sgt Capt Pfc Sen Rep Gov Rev St Inc Corp Co Jr".split())  # noqa: SIM905
_NAME_OF = re.compile(r" [A-Z]\w+ (?:of|for|on) $")  # as in "the Museum of Art"
_HONORIFICS = frozenset("mr mrs ms miss dr".split())  # noqa: SIM905
_CALENDAR = frozenset(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may june july "  # noqa: SIM905
    "august september october november december jan feb aug sept oct nov dec".split()
)


def _names(sentence: str) -> Iterator[tuple[list[str], int]]:
    """Each run of capitalised words, less what a sentence's first capital or a date adds to it."""
    ignored = stop_words("en")
    for run in _NAME_RUN.finditer(sentence):
        words = [word for word in run[0].split() if word.lower() not in _CALENDAR]
        while (
            words and len(words[0]) > 1 and (words[0].lower() in ignored or words[0].lower() in _HONORIFICS)
        ):
            del words[0]
        if len(words) > 1 or (words and not _NAME_OF.search(sentence, max(0, run.start() - 30), run.start())):
            yield words, run.start()


def find_surnames(sentences: Iterable[str]) -> frozenset[str]:
    """Words that end a longer name, and also stand alone as a person's name does."""
    ends_name: Counter[str] = Counter()
    alone: Counter[str] = Counter()
    as_place: Counter[str] = Counter()
    all_words: set[str] = set()
    for sentence in sentences:
        all_words.update(sentence.split())
        for words, start in _names(sentence):
            last = words[-1]
            after_article = bool(_BEFORE_A_PLACE.search(sentence[max(0, start - 12) : start].rstrip()))
            if len(words) == 1:
                alone[last] += 1
                as_place[last] += after_article
            elif not after_article and not _PARTS_OF_PLACES.fullmatch(words[-2]):
                ends_name[last] += 1
    return frozenset(
        name
        for name, count in alone.items()
        # The share keeps out a common name that a stray capital once preceded, as in "Yesterday China".
        if ends_name[name] >= count / 15
        and as_place[name] <= count / 6
        and name not in _ABBREVIATIONS
        and len(name) > 1
        and not name.isupper()
        and name.lower() not in all_words
    )


def surname_uses(sentence: str, surnames: frozenset[str]) -> tuple[set[str], set[str]]:
    """The surnames that the sentence introduces, with a first name or a title, and those it assumes."""
    introduced: set[str] = set()
    assumed: set[str] = set()
    for words, _ in _names(sentence):
        if len(words) > 1:
            introduced.update(surnames.intersection(words))
        elif words[0] in surnames and words[0] not in introduced:
            assumed.add(words[0])
    return introduced, assumed
