"""Natural walls for caves and tunnels.

The wall stays half a square or more from the centre of every cell, so a token fits wherever the
cells say, and takes under a third of any rock that has floor on its far side.
"""

from collections.abc import Collection

from gen.model.grid import Cell, Point
from gen.render.map import shapes
from gen.render.map.noise import grain, swell
from gen.render.map.shapes import Ring, Shape

_LEAST = 0.05
_THIN_ROCK = 0.3
_THICK_ROCK = 0.68


def ragged(cells: Collection[Cell], floor: Collection[Cell]) -> Shape:
    """The wall round the cells, keeping clear of the rest of the floor."""
    # Shrinking parts cells that touch only at a corner.
    rings = shapes.grown(shapes.of_cells(cells), -0.05, sharp=True)
    whole: Shape = [[(round(x), round(y)) for x, y in ring] for ring in rings]
    return shapes.union([_roughened(shapes.divided(ring, 1), floor) for ring in whole])


def _roughened(ring: Ring, floor: Collection[Cell]) -> Ring:
    outward = [(round(by - ay), round(ax - bx)) for (ax, ay), (bx, by) in shapes.edges(ring)]
    middles = [((ax + bx) / 2, (ay + by) / 2) for (ax, ay), (bx, by) in shapes.edges(ring)]
    room = [_room(middle, out, floor) for middle, out in zip(middles, outward, strict=True)]
    wall = []
    for n, (corner, (x, y), (dx, dy)) in enumerate(zip(ring, middles, outward, strict=True)):
        wall.append(_corner(corner, outward[n - 1], (dx, dy), min(room[n - 1], room[n])))
        bulge = _bulge((x, y), room[n])
        slide = (grain(round(2 * x), round(2 * y), 1) - 0.5) * 0.24
        wall.append((x + dx * bulge - dy * slide, y + dy * bulge + dx * slide))
    return wall


def _room(middle: Point, outward: Cell, floor: Collection[Cell]) -> float:
    """How far the wall may bulge into the rock behind one side of a cell."""
    dx, dy = outward
    x, y = round(middle[0] + dx / 2 - 0.5), round(middle[1] + dy / 2 - 0.5)
    behind = ((x + dx * d - dy * s, y + dy * d + dx * s) for d in (1, 2) for s in (-1, 0, 1))
    return _THIN_ROCK if any(cell in floor for cell in behind) else _THICK_ROCK


def _bulge(point: Point, most: float) -> float:
    x, y = point
    share = 1.05 * swell(x / 1.4, y / 1.4) + 0.4 * grain(round(2 * x), round(2 * y)) - 0.28
    return _LEAST + (most - _LEAST) * min(1, max(0, share))


def _corner(point: Point, before: Cell, after: Cell, room: float) -> Point:
    """Where the wall passes a corner of a cell: outer corners are cut and inner ones filled."""
    turn = before[0] * after[1] - before[1] * after[0]
    bulge = _bulge(point, room)
    if turn == 0:
        push = bulge / 2
    elif turn < 0:
        push = 0.2 + bulge * 0.45
    else:
        push = -0.1 + bulge * (0.1 if room == _THIN_ROCK else 0.5)
    return point[0] + (before[0] + after[0]) * push, point[1] + (before[1] + after[1]) * push
