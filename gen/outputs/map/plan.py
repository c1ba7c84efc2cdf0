"""The unmarked plan: rock, floor, walls, props and doors, in any window and at any scale."""

from copy import copy
from math import ceil, floor

from PIL import Image

from gen.model.dungeon import Dungeon
from gen.outputs.map import fittings, hatching, shapes, terrain
from gen.outputs.map.canvas import PAPER, Canvas, Frame, weight
from gen.outputs.map.shapes import Box, Shape
from gen.outputs.map.stamps import press
from gen.outputs.map.walls import Walls, trace

WALL = 0.14  # thickness, in squares
_HALO, _HALO_TONE = 0.52, 224
_ISLAND_TONE = 240  # rock with floor all round it, which white would pass off as a room
_SHADE, _SHADE_TONE = 0.22, 216
_GRID_TONE = 105
_FINEST = 16  # pixels a square, below which hatching, grid and wear would be mere dirt
_BAND = 1000  # rows drawn at once: the floor's layers then take little memory


class Plan:
    """Make it once for a dungeon, and draw as many windows of it as are needed."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.walls = trace(dungeon)
        self.box = Box.round(point for ring in self.walls.drawn for point in ring)
        self.furniture = fittings.furniture(dungeon)
        self.patches = [patch for area in dungeon.areas for patch in terrain.patches(area)]
        outline = shapes.coarse(self.walls.drawn)
        self._halo = shapes.coarse(shapes.grown(outline, _HALO))
        self._islands = [ring[::-1] for ring in self._halo if shapes.signed_area(ring) < 0]
        self._hatched = hatching.ground(outline)
        self._wear = [stamp for area in dungeon.areas for stamp in fittings.wear(area)]

    def part(self, box: Box) -> "Plan":
        """The same plan within the box, and quicker to draw many times if the whole is big."""
        near, part = box.grown(3), copy(self)
        gaps = [gap for gap in self.walls.gaps if gap.box.meets(near)]
        part.walls = Walls(shapes.cut(self.walls.drawn, near), gaps)
        part._halo, part._islands, part._hatched = (
            shapes.cut(shape, near) for shape in (self._halo, self._islands, self._hatched)
        )
        part._wear = [stamp for stamp in self._wear if stamp.box.meets(near)]
        return part

    def window(self, box: Box, square: int, *, leaves: bool = True) -> Image.Image:
        """The cells in the box at `square` pixels each, with or without the doors' leaves."""
        origin = -round(box.left * square), -round(box.top * square)
        size = round(box.width * square), round(box.height * square)
        return self.draw(Frame(origin, square, size), leaves=leaves).image

    def draw(self, frame: Frame, *, leaves: bool = True) -> Canvas:
        canvas = Canvas(frame)
        walls = shapes.cut(self.walls.drawn, frame.window.grown(1))
        canvas.fill(shapes.cut(self._islands, frame.window), _ISLAND_TONE, PAPER)
        canvas.fill(shapes.cut(self._halo, frame.window), _HALO_TONE, _ISLAND_TONE)
        if frame.square >= _FINEST:
            hatching.hatch(canvas, self._hatched)
        for band in self._bands(frame):
            shape = shapes.cut(walls, band.window.grown(1))
            mask = Canvas(band, 0, "1")
            mask.fill(shape, 1, 0)
            corner = frame.origin[0] - band.origin[0], frame.origin[1] - band.origin[1]
            canvas.image.paste(self._floor(band, shape), corner, mask.image)
        canvas.outline(walls, max(2.1, weight(WALL, frame.square)))
        if leaves:
            press(canvas, [stamp for gap in self.walls.gaps for stamp in fittings.leaf(gap)])
        press(canvas, [stamp for gap in self.walls.gaps for stamp in fittings.jambs(gap)])
        return canvas

    def _bands(self, frame: Frame) -> list[Frame]:
        left, top, right, bottom = frame.pixels(self.box.grown(1))
        rows = range(top, bottom, _BAND) if left < right else ()
        return [frame.cropped(left, y, right, min(y + _BAND, bottom)) for y in rows]

    def _floor(self, frame: Frame, shape: Shape) -> Image.Image:
        """All that lies on the floor, to be cut to its shape."""
        canvas = Canvas(frame, _SHADE_TONE)
        canvas.fill(shapes.moved(shape, _SHADE, _SHADE), PAPER, _SHADE_TONE)
        if frame.square >= _FINEST:
            press(canvas, self._wear)
        for patch in self.patches:
            terrain.paint(canvas, patch)
        if frame.square >= _FINEST:
            _rule_grid(canvas)
        press(canvas, self.furniture)
        return canvas.image


def _rule_grid(canvas: Canvas) -> None:
    square, window = canvas.square, canvas.window
    dot, dots = max(1, round(weight(0.045, square))), 6 if square < 100 else 10
    left, top = floor(window.left), floor(window.top)
    wide, high = ceil(window.right) - left + 1, ceil(window.bottom) - top + 1
    unit = bytearray(square)
    for n in range(dots):
        start = round(n * square / dots)
        unit[start : start + dot] = b"\xff" * dot
    across = Image.frombytes("L", (square * wide, dot), bytes(unit) * wide * dot)
    down = Image.frombytes("L", (square * high, dot), bytes(unit) * high * dot)
    down = down.transpose(Image.Transpose.TRANSPOSE)
    x, y = (pixel - dot // 2 for pixel in canvas.frame.pixel((left, top)))
    for row in range(high):
        canvas.pen.bitmap((x, y + row * square), across, _GRID_TONE)
    for column in range(wide):
        canvas.pen.bitmap((x + column * square, y), down, _GRID_TONE)
