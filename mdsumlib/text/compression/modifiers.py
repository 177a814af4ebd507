"""Cuts of a word or a short phrase: connectives, times, places, occasions and colour."""

import re
from collections.abc import Iterator

from mdsumlib.text.compression import lexicon
from mdsumlib.text.compression.clauses import is_complete
from mdsumlib.text.compression.cuts import Cut, Tree, ancestors, is_clause, lemma, subject
from mdsumlib.text.compression.guards import can_widen
from mdsumlib.text.syntax import Token

_CLOCK = re.compile(r"\d{1,2}([:.]\d\d)?([ap]m)?")
_AGE = re.compile(r"\d+-year-old(?= )")
_PLACE_PREPOSITIONS = lexicon.words("in at near outside off aboard")


def connectives(tree: Tree) -> Iterator[Cut]:
    for token in tree.tokens:
        opens = token.index == 0 or tree.word(token.index - 1) == ","
        for phrase in (token.lower,) if token.lower in lexicon.CONNECTIVES else lexicon.CONNECTIVE_PHRASES:
            if not opens or not tree.text[token.start :].lower().startswith(phrase):
                continue
            stop = token.index + len(phrase.split())
            stands_alone = (
                token.index == 0 and phrase in ("but", "and", "yet") and tree.word(stop) != "another"
            )
            if (
                tree.word(stop) == ","
                and (token.index == 0 or phrase not in ("but", "and", "yet"))
                or stands_alone
            ):
                yield Cut("connective", token.index, stop, owns_commas=True)


def times(tree: Tree) -> Iterator[Cut]:
    """Weekdays, hours and "last week": they mean little once the report's own date is gone."""
    days = [token for token in tree.tokens if token.lower in lexicon.WEEKDAYS]
    compares_days = sum(not _modifies_saying(day) for day in days) > 1
    for token in tree.tokens:
        start, stop = tree.extent(token)
        if token in days and token.dep == "poss" and not compares_days and stop - start == 2:
            if token.head and tree.extent(token.head)[0] == start and token.lower != "today":
                yield Cut("time", start, stop, replacement="the")
        if token.head is None or token.dep not in ("npadvmod", "prep") or not _is_time(tree, start, stop):
            continue
        if tree.word(start - 1) in ("and", "or", "from", "to", "of", "by", "since", "for", "than", "before"):
            continue
        if (
            tree.word(stop) in ("and", "or", "through", "of")
            and token.head.pos != "VERB"
            or _precedes_date(tree, stop)
        ):
            continue
        if _modifies_saying(token) or not compares_days and _can_lose_time(tree, token, token.head):
            yield Cut("time", start, stop, owns_commas=_is_set_off(tree, start, stop))


def _is_time(tree: Tree, start: int, stop: int) -> bool:
    phrase = [tree.word(index) for index in range(start, stop)]
    if not all(word in lexicon.TIME_WORDS or _CLOCK.fullmatch(word) for word in phrase):
        return False
    is_recent = {"last", "this", "next"} & set(phrase) and not {"the", "year"} & set(phrase)
    is_named = bool(set(phrase) & (lexicon.WEEKDAYS | {"a.m.", "p.m.", "gmt", "weekend"}) or is_recent)
    return is_named and phrase[0] not in ("before", "after")


def _precedes_date(tree: Tree, stop: int) -> bool:
    return (
        tree.word(stop) == ","
        and stop + 1 < tree.end
        and tree.tokens[stop + 1].tag == "NNP"
        and (tree.tokens[stop + 1].entity == "DATE")
    )


def _modifies_saying(token: Token) -> bool:
    verb = next((t for t in ancestors(token) if t.pos in ("VERB", "AUX")), None)
    return (
        verb is not None
        and lemma(verb) in lexicon.REPORTING_VERBS
        and bool(verb.dependents("ccomp"))
        and (not verb.dependents("neg"))
    )


def _can_lose_time(tree: Tree, time: Token, head: Token) -> bool:
    if any(
        t.dependents("neg") or any(d.lower == "no" for c in t.children for d in c.children) for t in [head]
    ):
        return False
    if any(token.lower in ("percent", "%", "alone") for token in head.subtree()):
        return False
    if head.pos != "VERB":
        return (
            head.pos in ("NOUN", "PROPN") and head.index < time.index and head.entity not in ("DATE", "TIME")
        )
    return lemma(head) not in lexicon.NEEDS_ADVERBIAL or any(
        t.index > head.index and t.entity not in ("DATE", "TIME") and not _is_time(tree, *tree.extent(t))
        for t in head.dependents("dobj", "prep", "advcl", "xcomp", "acomp", "attr")
    )


def _is_set_off(tree: Tree, start: int, stop: int) -> bool:
    return tree.word(start - 1) in ("", ",", "but", "and", "that") and (
        tree.word(stop) == "," or stop >= tree.end
    )


def circumstances(tree: Tree) -> Iterator[Cut]:
    """Where, and on what occasion, something happened."""
    for phrase in tree.tokens:
        head, objects = phrase.head, phrase.dependents("pobj")
        if head is None or phrase.dep != "prep" or len(objects) != 1 or phrase.index < head.index:
            continue
        start, stop = tree.extent(phrase)
        noun = objects[0]
        following = tree.tokens[stop] if stop < tree.end else None
        is_last = tree.ends_clause(stop)
        goes_on = following is not None and following.lower in ("that", "after", "when", "as", "because")
        if (
            not tree.is_unbroken(phrase)
            or tree.tokens[start - 1].pos in ("CCONJ", "ADP")
            or start != phrase.index
        ):
            continue
        is_occasion = phrase.lower in ("in", "at", "during") and lemma(noun) in lexicon.OCCASIONS
        if head.pos == "VERB" and _modifies_saying(phrase):
            opens_report = any(tree.extent(clause)[0] == stop for clause in head.dependents("ccomp"))
            if (is_occasion or noun.entity == "GPE" and phrase.lower == "in") and (is_last or opens_report):
                yield Cut("occasion", start, stop, owns_commas=_is_set_off(tree, start, stop))
        elif (is_last or goes_on and head.pos == "VERB") and can_widen(tree, phrase):
            if (is_occasion or phrase.lower == "during") and head.pos == "VERB" and is_complete(head, start):
                yield Cut("occasion", start, stop, owns_commas=_is_set_off(tree, start, stop))
            elif phrase.lower in _PLACE_PREPOSITIONS and _can_lose_place(tree, phrase, head, noun):
                yield Cut("place", start, stop, owns_commas=_is_set_off(tree, start, stop))


def _is_place(noun: Token) -> bool:
    return noun.entity in ("GPE", "LOC", "FAC") or lemma(noun) in lexicon.PLACE_NOUNS


def _can_lose_place(tree: Tree, phrase: Token, head: Token, noun: Token) -> bool:
    if not _is_place(noun):
        return False
    if head.pos == "PROPN" and _is_place(head):
        return True
    # A toll in one place is not the whole toll.
    counts = any(t.tag == "CD" and t.entity not in ("DATE", "TIME") for t in tree.tokens[: phrase.index])
    if counts or head.pos != "VERB":
        return False
    return is_complete(head, phrase.index) and lemma(head) not in ("arrive", "land", "find", "leave")


def colour(tree: Tree) -> Iterator[Cut]:
    """Adjectives and adverbs that a headline writer would miss least."""
    for token in tree.tokens:
        head = token.head
        start, stop = tree.extent(token)
        if (
            head is None
            or token.dependents("conj", "prep")
            or "," in (tree.word(stop), tree.word(start - 1))
            and (token.dep == "amod")
        ):
            continue
        text = tree.text[tree.tokens[start].start : tree.tokens[stop - 1].end]
        if tree.word(start - 1) in ("most", "more", "less", "so", "as", "too", "how", "or") or tree.word(
            stop
        ) in ("and", "or", "as", "enough"):
            continue
        if token.dep == "advmod" and text in lexicon.COLOUR_ADVERBS and head.pos in ("VERB", "AUX", "ADJ"):
            is_argument = (
                token.index > head.index and lemma(head) in lexicon.NEEDS_ADVERBIAL and text != "also"
            )
            if not is_argument and (can_widen(tree, token) or text == "also" or _modifies_saying(token)):
                yield Cut("adverb", start, stop, owns_commas=_is_set_off(tree, start, stop))
        elif token.dep == "amod" and stop <= head.index:
            if (
                _AGE.match(tree.text, tree.tokens[start].start)
                and _AGE.match(text + " ")
                and head.pos in ("NOUN", "PROPN")
            ):
                if head.tag in ("NN", "NNP"):
                    yield Cut("age", start, stop)
            elif text in lexicon.COMPASS_WORDS and head.entity == "GPE" and tree.word(start - 1) == "in":
                if can_widen(tree, token):
                    yield Cut("adjective", start, stop)
            elif text in lexicon.COLOUR_ADJECTIVES and lemma(head) not in lexicon.LIGHT_NOUNS:
                is_definite = any(t.lower == "the" or t.dep == "poss" for t in head.dependents("det", "poss"))
                if head.dep != "attr" and (
                    can_widen(tree, token) or is_definite and head.tag in ("NN", "NNP")
                ):
                    yield Cut("adjective", start, stop)


def fillers(tree: Tree) -> Iterator[Cut]:
    """Words that add nothing: "said (that)", "(in order) to", "(a total of)", "a man (who was) seen"."""
    for token in tree.tokens:
        index, head = token.index, token.head
        ahead = " ".join(tree.word(index + offset) for offset in range(3))
        if ahead == "in order to":
            yield Cut("filler", index, index + 2)
        elif ahead == "a total of" and index + 3 < tree.end and tree.tokens[index + 3].tag == "CD":
            yield Cut("filler", index, index + 3)
        elif head is None:
            continue
        elif token.lower == "that" and token.dep == "mark" and head.dep == "ccomp" and is_clause(head):
            actor, before = subject(head), tree.word(index - 1)
            follows_saying = (
                before in ("said", "says", "say")
                or before in lexicon.WEEKDAYS
                and head.head is not None
                and lemma(head.head) == "say"
            )
            is_only = sum(t.lower == "that" and t.dep == "mark" for t in tree.tokens) == 1
            if follows_saying and is_only and actor and tree.extent(actor)[0] == index + 1:
                yield Cut("filler", index, index + 1)
