"""What a row of each lock table holds, and how a pattern or a modifier may be written."""

import re
import unicodedata
from itertools import product
from typing import get_args

from gen.content.rows import Line, Row
from gen.limits import MAX_LOCK_TYPE_CHARS
from gen.model.dungeon import Action, Modifier, Pattern

ACTIONS: tuple[Action, ...] = get_args(Action)
MODIFIERS: tuple[Modifier, ...] = get_args(Modifier)
PATTERNS: tuple[Pattern, ...] = tuple(
    (a, b, c) for a, b, c in product(ACTIONS, repeat=3) if a != b != c
)

_PATTERN_OF: dict[tuple[str, ...], Pattern] = {pattern: pattern for pattern in PATTERNS}


def read_pattern(written: object) -> Pattern:
    """A pattern from a list or from words, in any case. A ValueError says what is wrong."""
    parts = written if isinstance(written, list | tuple) else [written]
    if not all(isinstance(part, str) for part in parts):
        raise ValueError("the pattern is not words: write three actions, as in tap, turn, twist")
    text = unicodedata.normalize("NFKC", " ".join(map(str, parts))).casefold()
    found = re.findall(r"[^\W_]+", text)
    words = tuple(word for word in found if word not in ("and", "then"))
    if pattern := _PATTERN_OF.get(words):
        return pattern
    shown = f"the pattern '{', '.join(words)[:60]}'"
    if odd := [word for word in words if word not in ACTIONS]:
        raise ValueError(f"{shown} has '{odd[0][:30]}' in it: use only twist, tap and turn")
    if len(words) != 3:
        raise ValueError(f"{shown} needs exactly three actions, as in tap, turn, twist")
    raise ValueError(f"{shown} has {words[1]} twice running: change one of them")


def read_modifier(written: str) -> Modifier:
    """A modifier in any case. A ValueError says what is wrong."""
    for modifier in MODIFIERS:
        if modifier.casefold() == written.strip().casefold():
            return modifier
    raise ValueError(f"'{written[:30]}' is not a modifier: use one of {', '.join(MODIFIERS)}")


class LockRow(Row, frozen=True):
    """Three separate rolls: a row's type has nothing to do with its pattern or its modifier."""

    type: str = ""
    pattern: str = ""
    modifier: str = ""

    def __post_init__(self) -> None:
        if len(self.type) > MAX_LOCK_TYPE_CHARS:
            raise ValueError(f"the type is too long: use at most {MAX_LOCK_TYPE_CHARS} characters")
        if self.pattern:
            read_pattern(self.pattern)
        if self.modifier:
            read_modifier(self.modifier)


class NatureRow(Row, frozen=True):
    name: str
    look: str = ""


LOCK_TABLES: dict[str, type[Row]] = {
    "locks": LockRow,
    "lock-descriptions": Line,
    "lock-marks": Line,
    "lock-natures": NatureRow,
}
