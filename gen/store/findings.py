"""How the mistakes in a saved dungeon are put to the GM."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NoReturn

from gen.errors import DungeonError, suggest, warn
from gen.limits import MAX_WARNINGS
from gen.model.dungeon import Area


class Findings:
    """Warnings wait until the whole file is accepted, so that an error stands alone."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._warnings: list[str] = []

    def refuse(self, place: str, fault: str) -> NoReturn:
        raise DungeonError(self._line(place, fault))

    def note(self, place: str, remark: str, *, first: bool = False) -> None:
        self._warnings.insert(0 if first else len(self._warnings), self._line(place, remark))

    def guess(self, word: str, choices: Iterable[str]) -> str:
        """A likely spelling for a warning. That is slow to find, so only those shown get one."""
        told = len(self._warnings) < MAX_WARNINGS
        return suggest(word, (choice[:40] for choice in islice(choices, 100))) if told else ""

    def tell(self) -> None:
        for warning in self._warnings[:MAX_WARNINGS]:
            warn(warning)
        if rest := self._warnings[MAX_WARNINGS:]:
            warn(self._line("", f"there are {len(rest)} more warnings. Mend these to see them."))

    def _line(self, place: str, text: str) -> str:
        return f"{self._path}{', ' if place else ''}{place}: {text}"


def place_of(thing: object) -> str:
    """A record as the GM knows it: "room 7", "corridor H2", "lock L2"."""
    if isinstance(thing, Area):
        return f"{thing.kind} {thing.number if thing.kind == 'room' and thing.number else thing.id}"
    return f"{type(thing).__name__.lower()} {getattr(thing, 'id', '')}".rstrip()


def shown(value: object) -> str:
    """A value from the file, short enough for a message."""
    if isinstance(value, dict):
        return "a group of fields in { }"
    text = "null" if value is None else repr(value[:9] if isinstance(value, list) else value)
    return text if len(text) <= 50 else text[:47] + "..."
