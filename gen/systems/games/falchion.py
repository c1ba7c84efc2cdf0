"""Falchion, from falchion.bearblog.dev."""

import math
import re
from fractions import Fraction

from gen.model.dungeon import Area, Door, Feature, Trap
from gen.model.grid import FEET
from gen.model.words import counted
from gen.systems.base import System
from gen.systems.neutral import PLAIN_DOOR, difficulty, is_shut_fast
from gen.systems.notes import Tempo
from gen.systems.text import Text, joined

_FEET_A_TURN = 120
_SEARCH_SQ_FT = 100
_FEET_A_DIE = 10  # of falling
_WADING_FT = 3


def _search_areas(room: Area) -> int:
    return math.ceil(len(room.cells) * FEET**2 / _SEARCH_SQ_FT)


class Falchion(System):
    name = "falchion"

    def localise(self, text: str) -> str:
        return re.sub(r"\bGM\b", self.words.raw("referee"), super().localise(text))

    def room(self, room: Area, tempo: Tempo = "normal", *, explored: bool = False) -> Text:
        areas = counted(_search_areas(room), self.words.raw("search_area"))
        return self.words("room", size=room.size, light=room.light, areas=areas)

    def map_tag(self, room: Area) -> str:
        if room.size == "normal":
            return ""
        return self.words.string("map_tag", size=room.size, areas=_search_areas(room))

    def door(self, door: Door) -> Text:
        return self.words("force", dr=difficulty(door) - PLAIN_DOOR) if is_shut_fast(door) else ()

    def trap(self, trap: Trap) -> Text:
        return joined([super().trap(trap), self.words(f"trap_check.{trap.nature}")], "; ")

    def feature(self, feature: Feature) -> Text:
        if feature.kind == "water" and not feature.hard and 0 < feature.feet <= _WADING_FT:
            return self.words("feature.shallow", feet=feature.feet)
        return super().feature(feature)

    def feature_slots(self, feature: Feature) -> dict[str, object]:
        dice = feature.feet // _FEET_A_DIE
        fall = self.words("feature.fall", dice=dice) if dice else self.words("feature.no_fall")
        return {**super().feature_slots(feature), "fall": fall}

    def travel(self, area: Area, feet: int, tempo: Tempo, *, explored: bool) -> Fraction:
        return Fraction(feet, _FEET_A_TURN)


SYSTEM = Falchion
