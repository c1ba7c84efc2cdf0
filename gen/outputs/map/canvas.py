"""A greyscale picture that is drawn on in cell units.

Pillow does not smooth edges. Fills are left hard, since ink covers their edges or they are pale;
slanting lines are drawn enlarged, a short stretch at a time, and reduced.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import atan2, ceil, dist, floor
from typing import NamedTuple

from PIL import Image, ImageDraw

from gen.model.grid import Cell, Point
from gen.outputs.map import shapes
from gen.outputs.map.shapes import Box, Ring, Shape

INK = 0
PAPER = 255
_STRETCH = 90  # pixels of slanting line enlarged at once
_NOTCH = 1.5  # the widest gap at a joint, in enlarged pixels, that cannot be seen once reduced


class Frame(NamedTuple):
    """Where the grid lies in a picture."""

    origin: Cell  # the pixel at the top left corner of cell (0, 0)
    square: int  # pixels a cell
    size: tuple[int, int]

    def pixel(self, point: Point) -> Cell:
        return (
            self.origin[0] + round(point[0] * self.square),
            self.origin[1] + round(point[1] * self.square),
        )

    def trace(self, points: Ring) -> list[Cell]:
        """The pixels of many points."""
        (left, top), k = self.origin, self.square
        return [(left + floor(x * k + 0.5), top + floor(y * k + 0.5)) for x, y in points]

    def point(self, pixel: Point) -> Point:
        return (pixel[0] - self.origin[0]) / self.square, (pixel[1] - self.origin[1]) / self.square

    @property
    def window(self) -> Box:
        """The cells that the picture shows."""
        return Box(*self.point((0, 0)), *self.point(self.size))

    def pixels(self, box: Box) -> tuple[int, int, int, int]:
        """The pixels of as much of the box as the picture shows."""
        first, _, last, _ = map(self.window.nearest, box.ring)
        return (*self.pixel(first), *self.pixel(last))

    def cropped(self, left: int, top: int, right: int, bottom: int) -> "Frame":
        origin = self.origin[0] - left, self.origin[1] - top
        return Frame(origin, self.square, (right - left, bottom - top))


def weight(squares: float, square: int) -> float:
    """A line's width in pixels. It grows less than the square does, or battle maps look coarse."""
    return float(squares * square * min(1, (50 / square) ** 0.22))


def oversampling(square: int) -> int:
    return 3 if square < 100 else 2


def round_line(pen: ImageDraw.ImageDraw, points: Ring, width: float, fill: int | Cell) -> None:
    """A line with round ends and joints, quicker than Pillow's own joints."""
    pixels = max(1, round(width))
    pen.line(points, fill, pixels)
    if pixels > 6:
        r = (pixels - 1) / 2
        for x, y in _corners(points, _NOTCH / r):
            x, y = int(x) + 0.5, int(y) + 0.5
            pen.ellipse((x - r, y - r, x + r - 0.5, y + r - 0.5), fill)


def _corners(points: Ring, least: float) -> Ring:
    """A line's ends, and the points where it turns by more than some radians."""
    ways = [atan2(by - ay, bx - ax) for (ax, ay), (bx, by) in pairwise(points)]
    turns = zip(points[1:-1], pairwise(ways), strict=True)
    return [points[0], points[-1], *(at for at, (a, b) in turns if abs(a - b) > least)]


class Canvas:
    def __init__(self, frame: Frame, tone: int = PAPER, mode: str = "L") -> None:
        self.frame = frame
        self.square = frame.square
        self.window = frame.window
        self.image = Image.new(mode, frame.size, tone)
        self.pen = ImageDraw.Draw(self.image)

    def fill(self, shape: Shape, tone: int, holes: int) -> None:
        """Paint a shape, and its holes in the tone that lay under it."""
        sized = [(shapes.signed_area(ring), ring) for ring in shape]
        for area, ring in sorted(sized, key=lambda pair: -abs(pair[0])):
            self.pen.polygon(self.frame.trace(ring), tone if area > 0 else holes)

    def shrunk(self, box: Box, frame: Frame) -> Image.Image:
        """What lies in the box, at the size that it has in a frame of smaller squares."""
        left, top, right, bottom = frame.pixels(box)
        source = self.frame.pixels(frame.cropped(left, top, right, bottom).window)
        size = right - left, bottom - top
        return self.image.resize(size, Image.Resampling.BOX, source, reducing_gap=1)

    def outline(self, shape: Shape, width: float, tone: int = INK) -> None:
        for ring in shape:
            self.line(ring + ring[:1], width, tone)

    def line(self, points: Sequence[Point], width: float, tone: int = INK) -> None:
        """A line of a width in pixels."""
        (left, top), square = self.frame.origin, self.square
        pixels = [(left + x * square, top + y * square) for x, y in points]
        for run in _runs(pixels, square):
            (ax, ay), (bx, by) = run[0], run[-1]
            if len(run) == 2 and (ax == bx or ay == by) and width > 2:
                self._bar(Box.round(run), round(width), tone)
            else:
                self._slant(run, width, tone)

    def _bar(self, box: Box, width: int, tone: int) -> None:
        left, top, right, bottom = (round(side) - width // 2 for side in box)
        self.pen.rectangle((left, top, right + width - 1, bottom + width - 1), tone)

    def _slant(self, run: Ring, width: float, tone: int) -> None:
        box, n = Box.round(run).grown(width / 2 + 1), oversampling(self.square)
        if not box.meets(Box(0, 0, *self.frame.size)):
            return
        left, top = floor(box.left), floor(box.top)
        mask = Image.new("L", (ceil(box.right - left) * n, ceil(box.bottom - top) * n))
        points = [((x - left) * n, (y - top) * n) for x, y in run]
        round_line(ImageDraw.Draw(mask), points, width * n, 255)
        self.pen.bitmap((left, top), mask.reduce(n), tone)


def _runs(points: Ring, square: int) -> Iterator[Ring]:
    """The line in pieces: each long level or upright edge alone, and the rest in stretches."""
    run = points[:1]
    for a, b in pairwise(points):
        if (a[0] == b[0] or a[1] == b[1]) and dist(a, b) >= square * 0.45:
            if len(run) > 1:
                yield run
            yield [a, b]
            run = [b]
            continue
        run.append(b)
        if dist(run[0], b) > _STRETCH:
            yield run
            run = [b]
    if len(run) > 1:
        yield run
