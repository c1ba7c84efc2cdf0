"""Finds clear places for labels, on a coarse picture of what is already taken."""

from collections.abc import Collection, Iterable, Iterator
from math import ceil, dist, hypot
from typing import Any

from gen.model.dungeon import Dungeon
from gen.model.grid import Cell, Point
from gen.outputs.map import shapes
from gen.outputs.map.canvas import Canvas, Frame
from gen.outputs.map.plan import Plan
from gen.outputs.map.shapes import Box

ROCK = 0
_UNOWNED, _TAKEN, _LABEL = 253, 254, 255  # the values between tell the areas apart
_DOTS = 10  # to a square
_STRIDE = 0.25  # squares between the places tried
CLOSE = 0.12  # the least clearance: half a wall, and the coarseness of the picture


class Space:
    def __init__(self, dungeon: Dungeon, plan: Plan, limit: Box) -> None:
        """Labels keep within `limit`."""
        self._limit = limit
        origin = -round(limit.left * _DOTS), -round(limit.top * _DOTS)
        size = ceil(limit.width * _DOTS) + 2, ceil(limit.height * _DOTS) + 2
        self._canvas = canvas = Canvas(Frame(origin, _DOTS, size), ROCK)
        self._read: Any = canvas.image.load()
        self.ground = {area.id: 1 + n % (_UNOWNED - 1) for n, area in enumerate(dungeon.areas)}
        owners, floor = Canvas(canvas.frame, _UNOWNED), Canvas(canvas.frame, 0, "1")
        for area in dungeon.areas:
            for box in _rows(area.cells):
                owners.pen.rectangle(self._dots(box), self.ground[area.id])
        floor.fill(plan.walls.drawn, 1, 0)
        canvas.image.paste(owners.image, mask=floor.image)
        for ring in plan.walls.drawn:
            canvas.pen.line(canvas.frame.trace(ring + ring[:1]), _TAKEN)
        for patch in plan.patches:
            for ring in shapes.overlap(patch.shape, patch.limit):
                canvas.pen.polygon(canvas.frame.trace(ring), _TAKEN)
        self.take(stamp.box for stamp in plan.furniture)
        self.take(gap.box.grown(0.05) for gap in plan.walls.gaps if not gap.bare)

    def take(self, boxes: Iterable[Box]) -> None:
        for box in boxes:
            self._canvas.pen.rectangle(self._dots(box), _TAKEN)

    def claim(self, box: Box, leader: Point | None) -> None:
        """Keep later labels, and their leaders, off this one."""
        if leader:
            ends = [self._canvas.frame.pixel(end) for end in (box.nearest(leader), leader)]
            self._canvas.pen.line(ends, _TAKEN)
        self._canvas.pen.rectangle(self._dots(box), _LABEL)

    def under(self, box: Box) -> int | None:
        """The one ground that the whole box lies on: ROCK or an area's. None if there are more."""
        limit = self._limit
        if box.left < limit.left or box.top < limit.top:
            return None
        if box.right > limit.right or box.bottom > limit.bottom:
            return None
        left, top, right, bottom = self._dots(box)
        read = self._read
        ground = read[left, top]
        # The corners rule out most places cheaply.
        if not ground == read[right, bottom] == read[left, bottom] == read[right, top]:
            return None
        low, high = self._canvas.image.crop((left, top, right + 1, bottom + 1)).getextrema()
        return int(ground) if low == high else None

    def find(
        self,
        size: tuple[float, float],
        places: Iterable[Point],
        grounds: Collection[int],
        clearance: float = CLOSE,
    ) -> Iterator[Box]:
        """The boxes of a size, centred on the places, that lie clear on one of the grounds."""
        for place in places:
            if self._at(place) in grounds:
                box = Box.about(place, *size)
                if self.under(box.grown(clearance)) in grounds:
                    yield box

    def can_lead(self, start: Point, end: Point) -> bool:
        """Whether a line would miss every label."""
        steps = ceil(dist(start, end) * _DOTS) + 1
        (ax, ay), (bx, by) = start, end
        line = ((ax + (bx - ax) * n / steps, ay + (by - ay) * n / steps) for n in range(steps + 1))
        return not any(map(self.is_label, line))

    def is_label(self, point: Point) -> bool:
        return self._at(point) == _LABEL

    def _at(self, point: Point) -> object:
        x, y = self._canvas.frame.pixel(point)
        width, height = self._canvas.frame.size
        return self._read[x, y] if 0 <= x < width and 0 <= y < height else None

    def _dots(self, box: Box) -> tuple[int, int, int, int]:
        pixel = self._canvas.frame.pixel
        return (*pixel((box.left, box.top)), *pixel((box.right, box.bottom)))


def _rows(cells: list[Cell]) -> Iterator[Box]:
    """The cells, in runs from west to east."""
    inside = set(cells)
    for x, y in cells:
        if (x - 1, y) not in inside:
            end = x + 1
            while (end, y) in inside:
                end += 1
            yield Box(x, y, end, y + 1)


def around(subject: Box, size: tuple[float, float], farthest: float) -> Iterator[Point]:
    """Centres for a label beside its subject: the nearest first, and then the most squarely."""
    (x, y), (width, height) = subject.centre, size
    for n in range(int(farthest / _STRIDE) + 1):
        clear = CLOSE + 0.11 + n * _STRIDE
        dx, dy = (subject.width + width) / 2 + clear, (subject.height + height) / 2 + clear
        ring = [(x + s * dx, y + slide) for s in (1, -1) for slide in _slides(dy - CLOSE)]
        ring += [(x + slide, y + s * dy) for s in (1, -1) for slide in _slides(dx - CLOSE)]
        yield from sorted(ring, key=lambda p: min(abs(p[0] - x), abs(p[1] - y)))


def _slides(most: float) -> list[float]:
    steps = int(most / _STRIDE)
    return [n * _STRIDE for n in range(-steps, steps + 1)]


def over(cells: Iterable[Point], middle: Point) -> list[Point]:
    """Centres for a label on some cells, the nearest to their middle first."""
    places = [(x + dx, y + dy) for x, y in cells for dx in (0, 0.5) for dy in (0, 0.5)]
    return sorted(places, key=lambda p: (hypot(p[0] - middle[0], p[1] - middle[1]), p[1], p[0]))
