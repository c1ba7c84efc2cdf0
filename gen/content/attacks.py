"""Reads a creature's attack as a table writes it."""

import re

from gen.chance import read_dice
from gen.errors import DungeonError
from gen.limits import MAX_ATTACKS
from gen.model.dungeon import Attack

_ATTACK = re.compile(
    r"(?:(?P<count>[0-9]{1,9})(?: ?[x×])? )?(?P<name>[^\W\d].*?):? "
    r"\(?(?P<damage>[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?)\)?",
    re.IGNORECASE,
)


def parse_attack(text: str) -> Attack:
    """An attack such as "2 claws d4" or "bite 2d6+1"."""
    match = _ATTACK.fullmatch(" ".join(text.replace("−", "-").split()))
    if not match or not read_dice(match["damage"]):
        raise DungeonError(
            f"{text[:60]!r} is not an attack: write a name and dice, as in 'bite d6' or "
            "'2 claws d4'."
        )
    count = int(match["count"] or 1)
    if not 1 <= count <= MAX_ATTACKS:
        raise DungeonError(f"{text[:60]!r} has {count} attacks: use 1 to {MAX_ATTACKS}.")
    return Attack(name=match["name"], damage=match["damage"].lower().replace(" ", ""), count=count)
