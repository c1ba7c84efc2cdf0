"""Tells whether a room's outline still matches its cells after an edit."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Container

from gen.model.dungeon import Area
from gen.model.grid import Cell, Point, beside, bounds

# A centre that lies on the line may count as in or out, so each cell is probed around it.
_PROBES = (0.3, 0.7)
_FARTHEST_TIP = 4


def outline_fits(area: Area, floor: Container[Cell]) -> bool:
    """Whether the line runs between the area's cells and the rock beside them."""
    cells = set(area.cells)
    rim = [c for cell in area.cells for c in beside(cell) if c not in cells]
    edges = list(zip(area.outline, area.outline[1:] + area.outline[:1], strict=True))
    left, top, right, bottom = bounds(area.cells)
    near = all(
        max(left - x, x - right, top - y, y - bottom) <= _FARTHEST_TIP for x, y in area.outline
    )
    if not near or sum(math.dist(*edge) for edge in edges) > 2 * len(rim):
        return False
    crossings = _crossings(edges)

    def inside(x: int, y: int) -> list[int]:
        return [bisect(crossings[y + j], x + i) % 2 for i in _PROBES for j in _PROBES]

    return all(any(inside(*cell)) for cell in cells) and not any(
        all(inside(*cell)) for cell in rim if cell not in floor
    )


def _crossings(edges: list[tuple[Point, Point]]) -> defaultdict[float, list[float]]:
    """Where the line crosses each row of probes, from west to east."""
    found = defaultdict(list)
    for (x0, y0), (x1, y1) in edges:
        for row in range(math.floor(min(y0, y1)), math.ceil(max(y0, y1))):
            for y in (row + probe for probe in _PROBES):
                if (y0 <= y) != (y1 <= y):
                    found[y].append(x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    for xs in found.values():
        xs.sort()
    return found
