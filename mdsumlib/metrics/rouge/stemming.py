"""Porter's stemmer (1980) in the two dialects that ROUGE scorers use.

A word has the form [C](VC)^m[V], where C and V are runs of consonants and vowels. Each step removes or
replaces the longest suffix that it knows, provided that the measure m of what remains is large enough.
"""

from collections.abc import Collection
from functools import cache, lru_cache
from pathlib import Path

_DERIVATIONS = {
    "ational": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize", "bli": "ble",
    "alli": "al", "entli": "ent", "eli": "e", "ousli": "ous", "ization": "ize", "ation": "ate",
    "ator": "ate", "alism": "al", "iveness": "ive", "fulness": "ful", "ousness": "ous", "aliti": "al",
    "iviti": "ive", "biliti": "ble", "logi": "log",
}  # fmt: skip
_NLTK_DERIVATIONS = _DERIVATIONS | {"fulli": "ful"}
_QUALITIES = {"icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": ""}
_RESIDUES = frozenset({
    "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ou", "ism", "ate", "iti", "ous",
    "ive", "ize",
})  # fmt: skip
_LATE_RESIDUES = frozenset({"ent", "ion"})
_ALL_RESIDUES = _RESIDUES | _LATE_RESIDUES | {"ment"}
_NLTK_IRREGULAR = {
    "skies": "sky", "dying": "die", "lying": "lie", "tying": "tie", "news": "news", "howe": "howe",
    "inning": "inning", "innings": "inning", "outing": "outing", "outings": "outing",
    "canning": "canning", "cannings": "canning", "proceed": "proceed", "exceed": "exceed",
    "succeed": "succeed",
}  # fmt: skip


@lru_cache(maxsize=1 << 18)
def stem(token: str) -> str:
    """The stem of a lower-case token under ROUGE-1.5.5 -m: WordNet's lemma if irregular, else Porter's."""
    if len(token) <= 3 or not token.isascii():
        return token
    if token in _wordnet_exceptions():
        return _wordnet_exceptions()[token]
    word = _strip_participle(_strip_plural(token), nltk=False)
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    word = _replace_suffix(_replace_suffix(word, _DERIVATIONS), _QUALITIES)
    # The script tries three groups of suffixes in turn, where Porter removes one suffix at most.
    for suffixes in (_RESIDUES, ("ment",), _LATE_RESIDUES):
        word = _strip_residue(word, suffixes)
    return _tidy_ending(word, nltk=False)


def nltk_stem(token: str) -> str:
    """The stem of a lower-case token under rouge-score, which uses NLTK's extensions to Porter's rules."""
    if len(token) <= 3:
        return token
    if token in _NLTK_IRREGULAR:
        return _NLTK_IRREGULAR[token]
    word = token[:-1] if len(token) == 4 and token.endswith("ies") else _strip_plural(token)
    if word.endswith("ied"):
        word = word[:-1] if len(word) == 4 else word[:-2]
    else:
        word = _strip_participle(word, nltk=True)
    if word.endswith("y") and len(word) > 2 and _shape(word)[-2] == "c":
        word = word[:-1] + "i"
    if word.endswith("alli") and _measure(word[:-4]) > 0:
        word = word[:-2]
    if word.endswith("logi") and _measure(word[:-3]) > 0:
        word = word[:-1]
    word = _replace_suffix(_replace_suffix(word, _NLTK_DERIVATIONS), _QUALITIES)
    return _tidy_ending(_strip_residue(word, _ALL_RESIDUES), nltk=True)


@cache
def _wordnet_exceptions() -> dict[str, str]:
    """Irregular forms and their lemmas, from Princeton's WordNet 2.0: see WORDNET_LICENSE."""
    words = Path(__file__).with_name("wordnet_exceptions.txt").read_text(encoding="ascii").split()
    return dict(zip(words[::2], words[1::2], strict=True))


def _shape(word: str) -> str:
    """'c' or 'v' for each letter. A y is a vowel only after a consonant."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _is_short(word: str, nltk: bool) -> bool:
    """One closed syllable with one vowel, as in 'hop': such a stem keeps or regains its final e."""
    shape = _shape(word)
    if nltk and shape == "vc":
        return True
    return shape.count("vc") == 1 and shape.endswith("cvc") and word[-1] not in "wxy"


def _longest_suffix(word: str, suffixes: Collection[str]) -> str:
    for length in range(7, 1, -1):
        if word[-length:] in suffixes:
            return word[-length:]
    return ""


def _strip_plural(word: str) -> str:
    if word.endswith(("sses", "ies")):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def _strip_participle(word: str, nltk: bool) -> str:
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) > 0 else word
    base = word.removesuffix("ed" if word.endswith("ed") else "ing")
    if base == word or "v" not in _shape(base):
        return word
    if base.endswith(("at", "bl", "iz")):
        return base + "e"
    if base.endswith(base[-1] * 2) and _shape(base)[-1] == "c":
        return base if base[-1] in ("lsz" if nltk else "lszy") else base[:-1]
    return base + "e" if _is_short(base, nltk) else base


def _replace_suffix(word: str, replacements: dict[str, str]) -> str:
    suffix = _longest_suffix(word, replacements)
    base = word.removesuffix(suffix)
    return base + replacements[suffix] if suffix and _measure(base) > 0 else word


def _strip_residue(word: str, suffixes: Collection[str]) -> str:
    suffix = _longest_suffix(word, suffixes)
    base = word.removesuffix(suffix)
    if suffix == "ion" and not base.endswith(("s", "t")):
        return word
    return base if suffix and _measure(base) > 1 else word


def _tidy_ending(word: str, nltk: bool) -> str:
    if word.endswith("e") and _measure(word[:-1]) > 0 and not _is_short(word[:-1], nltk):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word
