"""Sinks or raises parts of a level, with a flight of steps in every corridor that leads to them."""

import random
import re
from typing import NamedTuple

from gen.model.dungeon import Area, Door, Spot
from gen.model.grid import OPPOSITE, STEP, Cell, Direction, bounds, way_out
from gen.model.index import Index
from gen.model.plot import PLOT
from gen.resources import wording
from gen.stocking.context import Stocking
from gen.stocking.terrain.courses import joined_groups

_ROOMS_PER_CHANGE = 14
_MOST_FLIGHTS = 5  # to one part
_LONGEST_FLIGHT = 3  # cells
_FEET_PER_CELL, _MOST_FEET = 5, 10  # of rise
_SUNKEN = 0.75  # the share of parts that lie lower, and not higher


class _Flight(NamedTuple):
    """A straight stretch of a corridor, where steps could go."""

    corridor: Area
    rows: list[list[Cell]]
    start: Area  # the room that it runs from
    away: Direction


def set_heights(stocking: Stocking, flooded: set[str]) -> None:
    """Call it last, since steps keep out of any corridor that holds something else.

    The flooded rooms lie lowest: they stay where they are, and nothing is sunk below them.
    """
    rng, index = stocking.request.stream("heights"), stocking.index
    if stocking.request.brief.imported:
        return
    found = (_flight(index, area) for area in index.areas.values() if _may_slope(stocking, area))
    flights = {flight.corridor.id: flight for flight in found if flight}
    groups = joined_groups(index, lambda door: flights.keys().isdisjoint(door.between))
    parts = _with_collapses_joined(index, [g for g in groups if g[0].id not in flights])
    fixed, left = _must_stay(stocking) | flooded, 1 + len(index.rooms) // _ROOMS_PER_CHANGE
    for part in sorted(parts, key=lambda part: rng.expovariate(len(part))):
        ids = {area.id for area in part}
        near = {c.id: flights[c.id] for a in part for _, c in index.exits[a.id] if c.id in flights}
        within = [id for id in near if all(room.id in ids for _, room in index.exits[id])]
        ways = [flight for id, flight in near.items() if id not in within]
        is_free = ids.isdisjoint(fixed) and not any(way.corridor.steps for way in ways)
        if left and is_free and 0 < len(ways) <= _MOST_FLIGHTS:
            areas = [*part, *(index.areas[id] for id in within)]
            _shift(rng, areas, ways, sunken=0 if flooded else _SUNKEN)
            left -= 1


def _may_slope(stocking: Stocking, corridor: Area) -> bool:
    """Whether it is a plain link between two rooms, with nothing in it."""
    index, exits = stocking.index, stocking.index.exits[corridor.id]
    if corridor.kind != "corridor" or [other.kind for _, other in exits] != ["room", "room"]:
        return False
    is_trapped = any(trap.area == corridor.id for trap in stocking.dungeon.traps)
    has_rails = all(any(f.prop == "rails" for f in room.features) for _, room in exits)
    is_sealed = any(door.state == "sealed" for door, _ in exits)
    is_taken = corridor.id in index.collapse_in or index.stairs_in[corridor.id]
    return not (is_trapped or has_rails or is_sealed or is_taken)


def _flight(index: Index, corridor: Area) -> _Flight | None:
    """The longer of the stretches that start at its two doors."""
    doors = {cell for door, _ in index.exits[corridor.id] for cell in door.cells}
    both = [_stretch(corridor, door, room, doors) for door, room in index.exits[corridor.id]]
    return max((each for each in both if each.rows), key=lambda f: len(f.rows), default=None)


def _stretch(corridor: Area, door: Door, room: Area, doors: set[Cell]) -> _Flight:
    floor, away = set(corridor.cells), way_out(set(room.cells), door.cells)
    (dx, dy), rows = STEP[away], list[list[Cell]]()
    row = sorted(floor.intersection((x + dx, y + dy) for x, y in door.cells))
    while row and floor.issuperset(row) and len(rows) < _LONGEST_FLIGHT:
        sides = {(x + s * dy, y + s * dx) for x, y in row for s in (1, -1)}.difference(row)
        if not sides.isdisjoint(floor | doors):
            break
        rows.append(row)
        row = [(x + dx, y + dy) for x, y in row]
    return _Flight(corridor, rows, room, away)


def _with_collapses_joined(index: Index, groups: list[list[Area]]) -> list[list[Area]]:
    """The floor is level under a fall of rock, so what lies on its two sides is one part."""
    part_of = {area.id: group for group in groups for area in group}
    for corridor in index.collapse_in:
        for _, other in index.exits[corridor]:
            if (theirs := part_of[other.id]) is not (ours := part_of[corridor]):
                ours += theirs
                part_of.update({area.id: ours for area in theirs})
    return list({part[0].id: part for part in part_of.values()}.values())


def _must_stay(stocking: Stocking) -> set[str]:
    """The entrance; a course's or a set piece's rooms; and any that a mechanism floods."""
    dungeon, homes = stocking.dungeon, Index(stocking.dungeon).homes
    fixed = {dungeon.entrance} | {a.id for a in dungeon.areas if any(f.course for f in a.features)}
    fixed.update(room.id for room in dungeon.rooms if room.scene not in ("", PLOT))
    for mechanism in dungeon.mechanisms:
        changed = [homes[change.target] for change in mechanism.changes]
        rooms = [homes[mechanism.id], *changed]
        told = " ".join([mechanism.work, mechanism.sign, *(c.after for c in mechanism.changes)])
        is_wet = any(feature.kind == "water" for room in rooms for feature in room.features)
        if is_wet or re.search(wording("stocking")["of_flow"], told, re.IGNORECASE):
            fixed.update(room.id for room in rooms)
    return fixed


def _shift(rng: random.Random, part: list[Area], ways: list[_Flight], sunken: float) -> None:
    """By as much as the shortest of its flights can climb."""
    feet = min(_MOST_FEET, _FEET_PER_CELL * min(len(way.rows) for way in ways))
    rise = -feet if rng.random() < sunken else feet
    for area in part:
        area.elevation_ft = rise
    for corridor, rows, start, away in ways:
        cells = [cell for row in rows[: 1 + feet // _FEET_PER_CELL] for cell in row]
        left, top, right, bottom = bounds(cells)
        starts_high = start.elevation_ft == max(0, rise)
        downhill = away if starts_high else OPPOSITE[away]
        corridor.steps = Spot(left, top, right - left, bottom - top, downhill)
        corridor.elevation_ft = rise - start.elevation_ft  # that of the rest of it
