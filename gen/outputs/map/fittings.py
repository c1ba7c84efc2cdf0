"""Which drawings stand where: props, stairs, rubble, doors and the wear on the floor."""

from collections.abc import Iterator
from itertools import product

from gen.model.dungeon import Area, Dungeon
from gen.model.grid import OPPOSITE, STEP, Cell, Direction, bounds
from gen.outputs.map.drawings import drawing, prop_drawing
from gen.outputs.map.noise import grain
from gen.outputs.map.shapes import Box
from gen.outputs.map.stamps import Stamp
from gen.outputs.map.terrain import TERRAIN, spot_boxes
from gen.outputs.map.walls import Gap

_FACINGS = list(STEP)
_FOOTING = 0.5  # how much longer a bridge is than its spot, to rest on a ragged brink


def cell_box(cell: Cell) -> Box:
    return Box(*bounds([cell]))


def furniture(dungeon: Dungeon) -> list[Stamp]:
    """All that stands on the floor and has a line in the key, from the bottom up."""
    props = [stamp for area in dungeon.areas for stamp in _props(area)]
    props.sort(key=lambda s: (not drawing(s.drawing).flat, -s.box.width * s.box.height))
    stairs = [
        stamp
        for s in dungeon.stairs
        for stamp in flight(Box(*bounds(s.cells)), s.direction, down=s.kind == "down")
    ]
    return props + stairs + list(_rubble(dungeon))


def flight(box: Box, away: Direction, *, down: bool) -> list[Stamp]:
    """Stairs that sink into the dark, or that climb out and bear an arrow to point the way in."""
    if down:
        return [Stamp("mark.down", box, away)]
    return [Stamp("mark.up", box, away), Stamp("mark.inward", Box.about(box.centre, 1, 1), away)]


def _rubble(dungeon: Dungeon) -> Iterator[Stamp]:
    """Fallen rock. In a tunnel it spills up to the walls, or it would seem to leave a way past."""
    floor = {c for parts in (dungeon.areas, dungeon.doors) for part in parts for c in part.cells}
    tunnels = {area.id for area in dungeon.areas if area.rough}
    for collapse in dungeon.collapses:
        cells = sorted(collapse.cells)
        for (x, y), (dx, dy), side in product(cells, STEP.values(), (-0.25, 0.25)):
            if collapse.area in tunnels and (x + dx, y + dy) not in floor:
                centre = x + 0.5 + 0.78 * dx + side * dy, y + 0.5 + 0.78 * dy + side * dx
                yield Stamp("mark.spill", Box.about(centre, 0.6, 0.6), _any_way((x + dx, y)))
        yield from (Stamp("mark.fall", cell_box(cell), _any_way(cell)) for cell in cells)


def _props(area: Area) -> Iterator[Stamp]:
    for feature in area.features:
        if feature.prop not in TERRAIN:
            for box, facing in spot_boxes(area, feature.spots):
                way = _lengthwise(box, facing) if feature.prop == "rails" else facing
                yield Stamp(prop_drawing(feature.prop, lit=feature.light != "dark"), box, way)
        for box, facing in spot_boxes(area, [feature.bridge] if feature.bridge else []):
            way = _lengthwise(box, facing)
            dx, dy = (abs(step) * _FOOTING for step in STEP[way])
            yield Stamp("mark.bridge", Box.about(box.centre, box.width + dx, box.height + dy), way)


def _lengthwise(box: Box, facing: Direction) -> Direction:
    return facing if box.width == box.height else "east" if box.width > box.height else "south"


def _any_way(cell: Cell) -> Direction:
    return _FACINGS[int(grain(*cell, 2) * 4)]


def wear(area: Area) -> Iterator[Stamp]:
    """Cracks that run from the walls, and grit."""
    floor = set(area.cells)
    for x, y in sorted(floor):
        luck = grain(x, y, 3)
        if luck < (0.3 if area.rough else 0.05):
            yield Stamp("mark.grit", cell_box((x, y)), _any_way((x, y)))
        elif luck > 0.93 and not area.rough and not area.outline:
            walls = [way for way, (dx, dy) in STEP.items() if (x - dx, y - dy) not in floor]
            crack = "mark.crack" if luck > 0.965 else "mark.split"
            yield from (Stamp(crack, cell_box((x, y)), way) for way in walls[:1])


def jambs(gap: Gap) -> list[Stamp]:
    if gap.bare or gap.door.kind == "secret":
        return []
    return [Stamp("mark.jamb", Box.about(end, 1, 1), gap.facing) for end in gap.ends]


def leaf(gap: Gap) -> list[Stamp]:
    """The door as anyone can see it."""
    if gap.door.kind in ("opening", "secret"):
        return []
    return [Stamp(f"mark.{gap.door.kind}", _across(gap), gap.facing)]


def door_secrets(gap: Gap) -> list[Stamp]:
    """What only the GM knows of a door: that it is there at all, and how it is held shut."""
    door, (x, y) = gap.door, gap.box.centre
    stamps = []
    if door.kind == "secret":
        stamps += [
            Stamp("mark.hidden_way", gap.box, gap.facing),
            Stamp("mark.secret", Box.about((x, y), 1, 1)),
        ]
    side = OPPOSITE[gap.facing] if door.barred_from == door.between[0] else gap.facing
    dx, dy = STEP[side]
    if door.state == "barred":
        aside = 0.25 if door.kind == "secret" else 0
        box = _across(gap)
        box = Box.about((x + dx * aside, y + dy * aside), box.width, box.height)
        stamps.append(Stamp("mark.barred", box, side))
    elif door.state != "free":
        # Beside a portcullis or a secret door, which the mark would hide.
        aside = {"portcullis": 0.42, "secret": 0.66}.get(door.kind, 0)
        stamps.append(
            Stamp(f"mark.{door.state}", Box.about((x + dx * aside, y + dy * aside), 1, 1))
        )
    return stamps


def _across(gap: Gap) -> Box:
    size = (1, gap.box.height) if gap.upright else (gap.box.width, 1)
    return Box.about(gap.box.centre, *size)
