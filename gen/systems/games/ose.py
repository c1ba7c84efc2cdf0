"""Industrial Potato's house rules for Old-School Essentials."""

import math
from fractions import Fraction

from gen.model.dungeon import Approach, Area, Creature, Door, Trap
from gen.model.words import counted
from gen.systems.base import System
from gen.systems.neutral import HARDER, PLAIN_DOOR, days, difficulty, is_shut_fast
from gen.systems.notes import Risk, Tempo
from gen.systems.old_school import old_school_slots
from gen.systems.text import Text, joined

_STRENGTHS = 5  # bands, which force a plain door on 1 to 5 in 6
_FAST = 3
_HEX_MILES, _POINTS_A_DAY, _ON_A_ROAD = 6, 24, 36
_HEX_COST = {"plains": 6, "forest": 9, "hills": 9, "mountains": 12, "swamp": 12}


def _room_turns(room: Area, tempo: Tempo) -> Fraction:
    turns = 1 + (room.size == "large") + 2 * (room.size == "huge")
    return Fraction(turns, _FAST if tempo == "quick" else 1)


class Ose(System):
    name = "ose"
    tempos = ("normal", "quick")

    def room(self, room: Area, tempo: Tempo = "normal", *, explored: bool = False) -> Text:
        turns = _room_turns(room, tempo)
        return self.words("room", size=room.size, light=room.light, turns=self.turns(turns))

    def map_tag(self, room: Area) -> str:
        if room.size == "normal":
            return ""
        turns = self.turns(_room_turns(room, "normal"))
        return self.words.string("map_tag", size=room.size, turns=turns)

    def door(self, door: Door) -> Text:
        less = (difficulty(door) - PLAIN_DOOR) // HARDER
        chances = "/".join(str(max(1, band - less)) for band in range(1, _STRENGTHS + 1))
        found = self.words("find_secret") if door.kind == "secret" else ()
        force = self.words("force", chances=chances) if is_shut_fast(door) else ()
        return joined([found, force], ", ")

    def trap(self, trap: Trap) -> Text:
        kind = "magical" if trap.nature == "magical" else trap.scale
        old = self.words("old_trap") if trap.old else ()
        return joined([old, self.words(f"found.{kind}", scale=trap.scale)])

    def creature_slots(self, creature: Creature) -> dict[str, object]:
        return super().creature_slots(creature) | old_school_slots(creature)

    def travel(self, area: Area, feet: int, tempo: Tempo, *, explored: bool) -> Fraction:
        return _room_turns(area, tempo) if area.kind == "room" else Fraction(0)

    def risk(self, tempo: Tempo) -> Risk:
        """On the Overloaded Encounter Die, which is rolled every other Turn."""
        return Risk(encounters=Fraction(2, 12) / 2, torches=Fraction(4, 12) / 2)

    def trip(self, approach: Approach) -> list[Text]:
        hexes = max(1, math.ceil(approach.miles / _HEX_MILES))
        cost = _HEX_COST[approach.terrain]
        rate = _ON_A_ROAD if approach.road else _POINTS_A_DAY
        return self.words.lines(
            "trip",
            hexes=counted(hexes, "hex", "hexes"),
            cost=cost,
            points=hexes * cost,
            rate=rate,
            road=self.words("on_the_road") if approach.road else (),
            days=days(hexes * cost, rate),
            laden_days=days(hexes * cost, rate / 2),
            hidden=self.words("hidden_site") if approach.hidden else (),
        )


SYSTEM = Ose
