"""What the stages hand on before there is a dungeon."""

from dataclasses import dataclass, field
from typing import Literal

from gen.model.dungeon import Area, Collapse, Door, Grid, Lock, Stairs
from gen.model.map_notes import Note, Setting

Bulk = Literal["small", "medium", "large", "huge"]
# Where doors are locked: on the way to the goal too, only off it, or off it and as few as may be.
Locking = Literal["on the way", "aside", "fewest"]
MEDIUM_FROM = 26  # cells
GOAL = "goal"  # the name of the annex that ends in the goal room


@dataclass(frozen=True)
class Annex:
    """Rooms in a row that a plot needs grown for it. A sealed one has no other way in."""

    name: str
    rooms: tuple[Bulk, ...]
    sealed: bool


@dataclass(frozen=True)
class GrownAnnex:
    annex: Annex
    before: str  # the room that it opens off
    door: str
    rooms: list[str]
    areas: list[str]  # its corridors too


@dataclass(frozen=True, kw_only=True)
class FloorPlan:
    """Bare rooms and corridors, and the ways between them."""

    grid: Grid
    areas: list[Area]
    doors: list[Door]
    stairs: list[Stairs]
    entrance: str
    goal: str
    annexes: dict[str, GrownAnnex] = field(default_factory=dict)

    @property
    def sealed_off(self) -> set[str]:
        """The areas that lie behind sealed ways."""
        return {
            area for grown in self.annexes.values() if grown.annex.sealed for area in grown.areas
        }


@dataclass(frozen=True)
class ImportedMap:
    """A plan that was drawn elsewhere, and whatever its maker wrote about it."""

    plan: FloorPlan
    title: str | None
    preface: str
    notes: dict[str, list[Note]] = field(default_factory=dict)  # by area
    setting: Setting = field(default_factory=Setting)
    is_a_site: bool = False  # its way in is from the open air, whatever its level

    @property
    def full_rooms(self) -> set[str]:
        """Those in which the map has put somebody, or a trap."""
        return {area for area, notes in self.notes.items() if any(n.fills_the_room for n in notes)}

    @property
    def blank_rooms(self) -> list[str]:
        """Those of whose contents the map says nothing."""
        said = {area for area, notes in self.notes.items() if any(not n.door for n in notes)}
        return [a.id for a in self.plan.areas if a.kind == "room" and a.id not in said]


@dataclass
class LooseKey:
    """A key that has its room, but not yet a place in it."""

    id: str
    name: str
    look: str
    opens: list[str]
    area: str
    inside: str | None = None  # the lock of the container that holds it


@dataclass(frozen=True, kw_only=True)
class GatedPlan(FloorPlan):
    """A plan with its doors hung, and all that stands in the party's way."""

    locks: list[Lock]
    keys: list[LooseKey]
    collapses: list[Collapse]
