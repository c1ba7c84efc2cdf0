"""Keeps the people of a level from sharing a given name or a surname."""

import random
import re
from collections.abc import Iterable
from functools import cache
from itertools import product

from gen.resources import wording

_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
_NUMERAL = re.compile(r"[IVXLC]+")


@cache
def _titles() -> frozenset[str]:
    return frozenset(wording("stocking")["names"]["titles"].split())


def name_parts(name: str) -> set[str]:
    """Its given name and surname: not a title, nor an epithet such as "the Bronze Master"."""
    words, parts = _WORD.findall(name), set()
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word.casefold() == "the" and following.capitalize() not in _titles():
            break
        if word[0].isupper() and not _NUMERAL.fullmatch(word):
            parts.add(word)
    return parts - _titles() - {"The"}


class PeoplesNames:
    def __init__(self, names: Iterable[str]) -> None:
        self._owners: dict[str, str] = {}  # by part of a name, the script that gave it
        self.reserve(names)

    def reserve(self, names: Iterable[str], owner: str = "") -> None:
        for name in names:
            self._owners = dict.fromkeys(name_parts(name), owner) | self._owners

    def is_free(self, name: str) -> bool:
        return self._owners.keys().isdisjoint(name_parts(name))

    def clashes(self, name: str, owner: str) -> list[str]:
        """The parts that someone else has. One script may give a surname to a whole family."""
        return sorted(part for part in name_parts(name) if self._owners.get(part, owner) != owner)

    def claim(self, rng: random.Random, name: str, owner: str) -> str:
        """The name, with a made-up one in place of any part that is taken."""
        for part in self.clashes(name, owner):
            name = re.sub(rf"\b{re.escape(part)}\b", self._spare(rng) or part, name)
            self.reserve([name], owner)
        self.reserve([name], owner)
        return name

    def _spare(self, rng: random.Random) -> str:
        words = wording("stocking")["names"]
        every = map("".join, product(words["starts"].split(), words["ends"].split()))
        free = [name for name in every if name not in self._owners]
        return rng.choice(free) if free else ""
