"""Finds the damage dice in neutral text, so that a system can put its own in their place."""

import re
from collections.abc import Callable

from gen.chance import Dice, read_dice
from gen.errors import DungeonError

_DICE = r"\d{0,2}d\d{1,2}(?:\+\d{1,2})?"
_VERBS = ("take", "takes", "taking", "deal", "deals", "dealing", "drain", "losing", "for", "hit,")
_AFTER_A_VERB = "|".join(rf"(?<=\b{verb} )" for verb in _VERBS)
# Other dice count rounds, creatures or the rows of a table.
_DAMAGE = re.compile(
    rf"(?<![\w+]){_DICE}(?= (?:more |extra )?damage\b)"
    rf"|(?:{_AFTER_A_VERB}){_DICE}(?=[.,;:)]|$| (?:a round|more\b|from\b|to\b))",
    re.IGNORECASE,
)


def with_damage(text: str, reworded: Callable[[Dice], str]) -> str:
    def replace(found: re.Match[str]) -> str:
        dice = dice_in(found[0])
        return (dice and reworded(dice)) or found[0]

    return _DAMAGE.sub(replace, text)


def dice_in(text: str) -> Dice | None:
    """None for anything but dice that can be rolled."""
    try:
        return read_dice(text)
    except DungeonError:
        return None


def average(dice: Dice) -> float:
    return dice.average


def written(dice: Dice) -> str:
    """As "1d6" or "2d8+3"."""
    return f"{dice.number}d{dice.sides}{signed(dice.bonus) if dice.bonus else ''}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
