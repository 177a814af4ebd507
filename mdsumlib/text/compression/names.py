"""Cuts within a name, where the topic's own reports use the shorter form too."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from mdsumlib.text.compression.cuts import Cut, Tree
from mdsumlib.text.mentions import find_mentions
from mdsumlib.text.surnames import find_surnames
from mdsumlib.topic import Sentence, Topic

_LEGAL_FORMS = ("corp.", "inc.", "ltd.", "co.", "plc")
_RANKS = ("gen.", "dr.", "mr.", "col.", "lt.", "capt.", "sgt.", "maj.")
_OFFICES = ("president", "minister", "premier", "chancellor", "sen.", "gov.", "judge", "mayor")


class Names:
    def __init__(self, topic: Topic, trees: Sequence[Tree]) -> None:
        texts = [sentence.text for sentence in topic.sentences]
        self._text, self._surnames = "\n".join(texts), find_surnames(texts)
        self._given_names: defaultdict[str, set[str]] = defaultdict(set)
        for entity in (entity for tree in trees for entity in tree.parse.entities()):
            name = [token.text for token in entity if token.tag != "POS"]
            if entity[0].entity == "PERSON" and len(name) > 1:
                self._given_names[name[-1]].add(name[0])

    def cuts(self, tree: Tree, sentence: Sentence) -> Iterator[Cut]:
        """A bare surname is offered too: whoever picks it must see that the full name comes earlier."""
        for mention in find_mentions(sentence, tree.parse):
            tokens = [token for token in tree.tokens if mention.start <= token.start < mention.end]
            last = tokens[-1]
            if mention.kind == "organization" and last.lower in _LEGAL_FORMS and tokens[0].lower != "the":
                bare = tree.words(tokens[0].index, last.index) if len(tokens) > 1 else "&"
                if bare[-1].isalnum() and re.search(rf"{re.escape(bare)}(?:'s| [a-z])", self._text):
                    yield Cut("name", last.index, last.index + 1)
            if mention.kind != "person" or not mention.free or " " not in mention.name:
                continue
            given = next(token for token in tokens if token.start >= mention.end - len(mention.name))
            title = tree.word(given.index - 1) if mention.title else ""
            if (
                title in _RANKS
                and given.index - 2 >= tokens[0].index
                and tree.tokens[given.index - 2].text.islower()
            ):
                yield Cut("name", given.index - 1, given.index)
            is_particle = not tree.tokens[last.index - 1].text[0].isupper()
            if last.text not in self._surnames or len(self._given_names[last.text]) > 1 or is_particle:
                continue
            if title in _OFFICES:
                yield Cut("name", given.index, last.index)
            if not mention.head.dependents("appos", "prep", "conj") and mention.head.dep not in (
                "appos",
                "conj",
            ):
                yield Cut("name", tokens[0].index, last.index)
