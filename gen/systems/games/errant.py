"""Errant, by Ava Islam."""

from fractions import Fraction
from itertools import product
from typing import get_args

from gen.model.dungeon import Area, Creature, Door, Size, Trap
from gen.systems.base import System
from gen.systems.neutral import difficulty, is_shut_fast
from gen.systems.notes import TEMPOS, Block, Risk, Tempo
from gen.systems.text import Text, joined

_BREAK_TURNS = {"wood": 2, "stone": 6, "metal": 12}
_HOPELESS_DV = 10
_ENCOUNTER_FACE, _BURN_FACE, _TORCH_BURN = 1, 3, 2


def pace(size: Size | None, tempo: Tempo, explored: bool) -> tuple[int, int]:
    """Locations over Turns, unreduced."""
    locations = 1 + 2 * (tempo == "quick") + 3 * explored
    return locations, 1 + (tempo == "slow") + (size == "large") + 2 * (size == "huge")


def _written(size: Size | None, tempo: Tempo, explored: bool) -> str:
    return "{}/{}".format(*pace(size, tempo, explored))


class Errant(System):
    name = "errant"
    tempos = TEMPOS

    def room(self, room: Area, tempo: Tempo = "normal", *, explored: bool = False) -> Text:
        written = _written(room.size, tempo, explored)
        return self.words("room", size=room.size, light=room.light, pace=written)

    def map_tag(self, room: Area) -> str:
        if room.size == "normal":
            return ""
        return self.words.string(
            "map_tag", size=room.size, pace=_written(room.size, "normal", False)
        )

    def door(self, door: Door) -> Text:
        if not is_shut_fast(door):
            return ()
        turns = self.turns(_BREAK_TURNS[door.material or "wood"])
        return self.words("force", dv=difficulty(door), turns=turns)

    def trap(self, trap: Trap) -> Text:
        hopeless = self.level >= _HOPELESS_DV and (trap.damage or trap.harm)
        return joined(
            [
                self.words("magical") if trap.nature == "magical" else (),
                self.words("old_trap") if trap.old else (),
                self.words(f"rank.{trap.meets}"),
                self.words("hopeless") if hopeless else (),
            ],
            "; ",
        )

    def creature(self, creature: Creature) -> Text:
        return self.words(
            "creature",
            **self.creature_slots(creature),
            hit_points=creature.hit_dice * (creature.armour_class // 2),
            moves=creature.speed_ft // 20,
        )

    def harvest(self, creature: Creature) -> Text:
        half = creature.hit_dice // 2
        inert = self.words("inert", parts=creature.inert) if creature.inert else ()
        active = self.words("active", parts=creature.active, dv=half, components=max(1, half))
        return joined([inert, active if creature.active else ()])

    def travel(self, area: Area, feet: int, tempo: Tempo, *, explored: bool) -> Fraction:
        locations, turns = pace(area.size, tempo, explored)
        return Fraction(turns, locations) if area.kind == "room" else Fraction(0)

    def extra_dice(self, tempo: Tempo) -> int:
        return {"slow": 1, "normal": 0, "quick": -1}[tempo]

    def risk(self, tempo: Tempo) -> Risk:
        extra = self.extra_dice(tempo)
        keep = max if extra > 0 else min
        rolls = [keep(dice) for dice in product(range(1, 7), repeat=1 + abs(extra))]
        return Risk(
            encounters=Fraction(rolls.count(_ENCOUNTER_FACE), len(rolls)),
            torches=Fraction(rolls.count(_BURN_FACE), len(rolls) * _TORCH_BURN),
        )

    def run_page(self) -> list[Block]:
        words = self.words
        rows = [
            [
                words("pace.explored" if explored else "pace.fresh", tempo=tempo),
                *(words.fill(_written(size, tempo, explored)) for size in get_args(Size)),
            ]
            for explored in (False, True)
            for tempo in TEMPOS
        ]
        head, after = words.lines("pace.head"), words.lines("pace.after")
        return [*super().run_page(), Block(words.raw("pace.title"), (), head, rows, after)]


SYSTEM = Errant
