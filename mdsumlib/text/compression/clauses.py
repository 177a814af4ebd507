"""Cuts of whole clauses: adverbial, participial, relative and coordinated."""

from collections.abc import Iterator

from mdsumlib.text.compression import lexicon
from mdsumlib.text.compression.asides import resumes_after
from mdsumlib.text.compression.cuts import Cut, Tree, ancestors, is_clause, is_finite, lemma, subject
from mdsumlib.text.compression.guards import can_widen, reports_event
from mdsumlib.text.syntax import Token

_CONCESSIONS = lexicon.words("although though while whereas despite")
_CIRCUMSTANCES = lexicon.words("after as when because before amid following while despite")


def main_verbs(tree: Tree) -> list[Token]:
    """The root, and the verb of what it reports."""
    if tree.root is None:
        return []
    reported = tree.root.dependents("ccomp") if lemma(tree.root) in lexicon.REPORTING_VERBS else []
    return [tree.root, *filter(is_clause, reported)]


def opener(tree: Tree, phrase: Token) -> str:
    """The conjunction or preposition that introduces a phrase, if any."""
    if phrase.dep == "prep":
        return phrase.lower
    marks = [
        t for t in phrase.children if t.index < phrase.index and (t.dep == "mark" or t.tag in ("WRB", "TO"))
    ]
    return marks[0].lower if marks else ""


def leading_phrases(tree: Tree) -> Iterator[Cut]:
    """Everything before the subject, if all of it is background."""
    for verb in main_verbs(tree):
        actor = subject(verb)
        if actor is None or actor.index > verb.index:
            continue
        stop = tree.extent(actor)[0] - 1
        phrases = [t for t in verb.children if t.index < stop and t.dep not in ("punct", "mark", "cc")]
        phrases = [phrase for phrase in phrases if phrase.lower not in lexicon.CONNECTIVES]
        if phrases and tree.word(stop) == "," and all(_is_background(tree, p, verb) for p in phrases):
            yield Cut("leading", tree.extent(phrases[0])[0], stop, owns_commas=True)


def _is_background(tree: Tree, phrase: Token, verb: Token) -> bool:
    word = opener(tree, phrase)
    if phrase.dep not in ("prep", "advcl"):
        return False
    if word in _CONCESSIONS or word in ("because", "amid", "like", "unlike", "besides"):
        return True
    if not reports_event(verb) or verb.dependents("neg") or any(t.tag == "MD" for t in verb.children):
        return False
    if phrase.dep == "prep" and any(lemma(t) in lexicon.OCCASIONS for t in phrase.dependents("pobj")):
        return word in ("in", "at", "during", "after", "following")
    is_participle = (
        not word and phrase.tag in ("VBG", "VBN") and phrase.lower not in ("asked", "based", "compared")
    )
    return (
        is_participle
        or word in ("after", "as", "following", "with", "to")
        and can_widen(tree, phrase)
        and (word != "to" or phrase.dep == "advcl")
    )


def trailing_clauses(tree: Tree) -> Iterator[Cut]:
    for clause in tree.tokens:
        verb = clause.head
        if verb is None or verb.pos not in ("VERB", "AUX") or clause.index < verb.index:
            continue
        if clause.dep not in ("advcl", "prep", "npadvmod") or not tree.is_unbroken(clause):
            continue
        start, stop = tree.extent(clause)
        word, is_set_off = opener(tree, clause), tree.word(start - 1) == ","
        if is_set_off and resumes_after(tree, clause, stop):
            is_participle = clause.dep == "advcl" and clause.tag in ("VBG", "VBN") and not word
            is_comment = clause.dep == "npadvmod" and tree.word(start) in ("a", "an", "the")
            if (is_participle and not is_finite(clause)) or is_comment or word == "with":
                if lemma(verb) not in ("come", "be", "begin", "start") or verb.dependents("attr", "acomp"):
                    yield Cut("participle", start, stop, owns_commas=True)
                continue
        if not (tree.ends_clause(stop) or is_set_off and resumes_after(tree, clause, stop)):
            continue
        if word in _CIRCUMSTANCES and is_complete(verb, start) and can_widen(tree, clause):
            is_role = word == "as" and not is_finite(clause)
            if not is_role and (is_set_off or tree.tokens[start - 1].pos not in ("ADV", "CCONJ", "ADP")):
                yield Cut("adverbial", start, stop, owns_commas=True)
        elif word == "to" and clause.dep == "advcl" and _is_purpose(tree, clause, verb):
            yield Cut("purpose", start, stop, owns_commas=True)


def is_complete(verb: Token, stop: int) -> bool:
    """Whether the verb says something with only what stands before token `stop`."""
    has_object = any(
        verb.index < t.index < stop for t in verb.dependents("dobj", "attr", "acomp", "ccomp", "xcomp")
    )
    if lemma(verb) in lexicon.NEEDS_ADVERBIAL:
        return has_object and lemma(verb) in ("hold", "make", "begin", "start", "end", "become")
    return (
        has_object or lemma(verb) in lexicon.PLAIN_EVENTS or any(t.index < stop for t in _phrases_after(verb))
    )


def _phrases_after(verb: Token) -> list[Token]:
    return [t for t in verb.dependents("prep", "agent") if t.index > verb.index]


def _is_purpose(tree: Tree, clause: Token, verb: Token) -> bool:
    before = tree.tokens[tree.extent(clause)[0] - 1]
    is_event = lemma(verb) in lexicon.PLAIN_EVENTS - {
        "vote",
        "order",
        "set",
        "move",
        "leave",
        "begin",
        "start",
    }
    return is_event and before.pos == "PROPN" and is_complete(verb, clause.index) and can_widen(tree, clause)


def closing_relatives(tree: Tree) -> Iterator[Cut]:
    """ "... set off a crash that derailed two trains" still says that there was a crash."""
    for clause in tree.tokens:
        noun = clause.head
        if noun is None or clause.dep != "relcl" or not is_finite(clause) or noun.dep not in ("dobj", "pobj"):
            continue
        start, stop = tree.extent(clause)
        is_specific = any(t.lower in ("a", "an") for t in noun.dependents("det")) and noun.dependents(
            "amod", "compound", "prep"
        )
        if tree.word(start) not in ("that", "which", "who") or tree.word(start - 1) == ",":
            continue
        is_event = clause.tag in ("VBD", "VBN") and reports_event(clause)
        is_definite_event = (
            is_event and lemma(clause) in lexicon.HARMS | {"leave", "claim"} and noun.pos == "NOUN"
        )
        if (is_specific or is_definite_event and tree.word(start) != "who") and lemma(
            noun
        ) not in lexicon.LIGHT_NOUNS:
            if tree.ends_clause(stop) and can_widen(tree, clause):
                yield Cut("restrictive", start, stop)


def conjuncts(tree: Tree) -> Iterator[Cut]:
    """Either of two coordinated clauses or verb phrases; what follows "but" always stays."""
    for first in tree.tokens:
        others, joins = first.dependents("conj"), [t for t in first.dependents("cc") if t.index > first.index]
        if first.pos not in ("VERB", "AUX") or len(others) != 1 or len(joins) != 1:
            continue
        second, join = others[0], joins[0]
        start, stop = tree.extent(second)
        if second.pos not in ("VERB", "AUX") or start != join.index + 1 or join.lower not in ("and", "but"):
            continue
        # In "killed and injured twelve" the verbs share their object.
        shares_object = join.index == first.index + 1 and not first.dependents("auxpass")
        if shares_object or any(t.lower in ("both", "between", "either") for t in tree.tokens[:start]):
            continue
        is_asserted = first in main_verbs(tree) or can_widen(tree, second)
        if join.lower == "and" and is_asserted and tree.ends_clause(stop) and not _is_negated(first):
            yield Cut("conjunct", join.index, stop, owns_commas=True, keeps=(first.index,))
        if (
            first not in main_verbs(tree)
            or lemma(first) in lexicon.REPORTING_VERBS
            or first.dependents("ccomp")
        ):
            continue
        if is_clause(second) and tree.extent(first)[0] == 0 and tree.word(join.index - 1) == ",":
            if not any(t.dep in ("prep", "advcl") and t.index < first.index for t in first.children):
                yield Cut("conjunct", 0, start, keeps=(second.index,))
        elif first.tag == second.tag == "VBD" and join.lower == "and" and start == second.index:
            if tree.tokens[first.index - 1].pos != "ADV" and lemma(second) not in lexicon.REPORTING_VERBS:
                yield Cut("conjunct", first.index, start, keeps=(second.index,))


def _is_negated(verb: Token) -> bool:
    return any(token.dependents("neg") for token in (verb, *ancestors(verb)))
