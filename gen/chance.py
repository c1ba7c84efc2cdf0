"""Seeds, named random streams and dice."""

import random
import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from gen.errors import DungeonError
from gen.limits import MAX_DICE, MAX_DIE_SIDES, MAX_SEED_CHARS

T = TypeVar("T")


def read_seed(seed: object) -> str:
    """The seed as it is saved: 42 and "42" are one seed, and None picks a new one."""
    if seed is None:
        return str(random.SystemRandom().randrange(100_000, 1_000_000))
    if isinstance(seed, bool) or not isinstance(seed, int | str):
        raise DungeonError(f"The seed {seed!r} is neither a whole number nor words.")
    if isinstance(seed, int) and abs(seed) >= 10**MAX_SEED_CHARS:
        raise DungeonError(f"The seed is too long: use at most {MAX_SEED_CHARS} digits.")
    try:
        # In a C locale, words typed in UTF-8 arrive as escaped bytes.
        text = str(seed).encode("utf-8", "surrogateescape").decode("utf-8")
    except UnicodeError:
        raise DungeonError("The seed is not readable text: use a number or words.") from None
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not text:
        raise DungeonError("The seed is empty: give a number or some words, or leave it out.")
    if len(text) > MAX_SEED_CHARS:
        raise DungeonError(f"The seed is too long: use at most {MAX_SEED_CHARS} characters.")
    if any(unicodedata.category(char) == "Cc" for char in text):
        raise DungeonError("The seed holds a control character: use a number or words.")
    return text


def stream(*names: object) -> random.Random:
    """A generator that depends on its names alone, so that no stage disturbs another."""
    return random.Random("\x1f".join(map(str, names)))


def weighted(rng: random.Random, weights: Mapping[T, float]) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]


class Dice(NamedTuple):
    number: int
    sides: int
    bonus: int = 0

    @property
    def average(self) -> float:
        return self.number * (self.sides + 1) / 2 + self.bonus

    def roll(self, rng: random.Random) -> int:
        return sum(rng.randint(1, self.sides) for _ in range(self.number)) + self.bonus


_DICE = re.compile(r"(\d{0,9})d(\d{1,9})(?: ?([+-]) ?(\d{1,9}))?", re.IGNORECASE | re.ASCII)


def read_dice(text: str) -> Dice | None:
    """Dice such as "d6" or "2d6+1"; None if the text is not dice at all."""
    match = _DICE.fullmatch(text.strip())
    if not match:
        return None
    number, sides, sign, bonus = match.groups()
    dice = Dice(int(number or 1), int(sides), int(sign + bonus) if bonus else 0)
    if not (1 <= dice.number <= MAX_DICE and 1 <= dice.sides <= MAX_DIE_SIDES):
        raise DungeonError(
            f"'{text}' cannot be rolled: use 1 to {MAX_DICE} dice of 1 to {MAX_DIE_SIDES} sides."
        )
    return dice
