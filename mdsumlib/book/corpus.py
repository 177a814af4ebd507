"""A corpus as a chapter holds it."""

from collections.abc import Iterator
from dataclasses import dataclass

from mdsumlib.topic import Topic


@dataclass(frozen=True)
class Corpus:
    """Topics under a name. A missing corpus is false, has no topics, and says where to get it."""

    name: str
    label: str
    topics: tuple[Topic, ...]
    words: int = 100
    missing: str = ""

    def __len__(self) -> int:
        return len(self.topics)

    def __iter__(self) -> Iterator[Topic]:
        return iter(self.topics)
