"""Figures that follow from the dungeon alone, which every system starts from."""

import math
from typing import NamedTuple

from gen.model.dungeon import Collapse, Door
from gen.model.grid import FEET
from gen.model.words import counted

PLAIN_DOOR, HARDER = 4, 2  # the difficulty of forcing one, and the step up from it
_BY_HAND, _WITH_TOOLS, _PER_DAY = 1, 5, 150  # cu ft for one digger: a turn, a turn, a day


def difficulty(door: Door) -> int:
    """Of forcing it: 4, and 2 more each if it is stone or metal, 10 ft wide, or barred."""
    heavy = door.material in ("stone", "metal")
    return PLAIN_DOOR + HARDER * (heavy + (door.width_ft >= 10) + (door.state == "barred"))


def is_shut_fast(door: Door) -> bool:
    return door.state != "free"


def days(distance: float, each_day: float) -> str:
    """A trip's length, in which a day begun counts whole."""
    return counted(max(1, math.ceil(distance / each_day)), "day")


class Digging(NamedTuple):
    tools: int  # turns for one digger to open a crawl hole
    hands: int
    diggers: int  # how many fit
    days: int  # person-days to clear it all


def digging(collapse: Collapse) -> Digging:
    return Digging(
        tools=math.ceil(collapse.crawl_cu_ft / _WITH_TOOLS),
        hands=math.ceil(collapse.crawl_cu_ft / _BY_HAND),
        diggers=max(1, collapse.width_ft // FEET),
        days=math.ceil(collapse.full_cu_ft / _PER_DAY),
    )
