"""Masters of Carcosa, Ramanan Sivaranjan's house rules for OD&D."""

import math

from gen.model.dungeon import Approach, Creature
from gen.model.words import counted
from gen.systems.base import System
from gen.systems.neutral import days
from gen.systems.old_school import old_school_slots
from gen.systems.text import Text

_HEX_MILES = 10
_ACTIONS_BY_DAY = 2  # the night's one goes on camping
_HARD_GOING = ("mountains", "swamp")


class Carcosa(System):
    name = "carcosa"

    def creature_slots(self, creature: Creature) -> dict[str, object]:
        return super().creature_slots(creature) | old_school_slots(creature)

    def trip(self, approach: Approach) -> list[Text]:
        hexes = max(1, math.ceil(approach.miles / _HEX_MILES))
        hard = approach.terrain in _HARD_GOING
        moves = hexes * (1 + hard)
        return self.words.lines(
            "trip",
            hexes=counted(hexes, "hex", "hexes"),
            hard=self.words("hard_going") if hard else (),
            moves=counted(moves, "move"),
            days=days(moves, _ACTIONS_BY_DAY),
            hidden=self.words("hidden_site") if approach.hidden else (),
        )


SYSTEM = Carcosa
