"""The few words about a lock that the terminal, the CSV, the Markdown and the PDF share."""

from functools import cache

from gen.locks.odds import odds
from gen.locks.picking import SPIKE_DAMAGE
from gen.locks.rolling import is_strange
from gen.locks.sets import KeyedLock
from gen.model.dungeon import Lock, Modifier
from gen.resources import wording


def effect_of(modifier: Modifier) -> str:
    return str(wording("locks")["effects"][modifier].format(damage=SPIKE_DAMAGE))


def nature_of(lock: Lock | KeyedLock) -> str:
    # A nature is left behind in the file when a GM changes a Strange lock to another type.
    return lock.nature if lock.nature and is_strange(lock.type) else ""


def full_type(lock: Lock | KeyedLock) -> str:
    """The type with any nature, as in Strange (crystal)."""
    return f"{lock.type} ({lock.nature})" if nature_of(lock) else lock.type


@cache
def chance_of_opening(modifier: Modifier) -> str:
    """As "1 in 3", since a spreadsheet reads "1/3" as a date."""
    chance = odds(modifier).opens
    return f"{chance.numerator} in {chance.denominator}"
