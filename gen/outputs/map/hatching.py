"""The hatched rock round the floor.

The plane is cut into small cells that interlock, each with a few parallel strokes. They repeat, so
each is drawn once and pasted wherever it lies near a wall.
"""

from functools import cache, lru_cache
from itertools import cycle, islice
from math import ceil, cos, floor, radians, sin
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from gen.chance import stream
from gen.model.grid import Point
from gen.outputs.map import shapes
from gen.outputs.map.canvas import Canvas, Frame, oversampling, weight
from gen.outputs.map.shapes import Box, Shape

# Blurring the floor by this many squares leaves these tones from 0.7 outside it to 0.25 inside.
_BLUR, _FRINGE = 0.34, [3 < tone < 195 for tone in range(256)]
_PITCH = 0.5  # squares from one cluster to the next
_KINDS = 72
_SHEAR = 11  # each row starts this far through the kinds, so that no wall shows a repeat
_STROKES = (-0.56, -0.28, 0, 0.28, 0.56)
_LONGEST = 0.7
_TONE = 25
_PROBE = 8  # pixels a square in the mask that says where rock is hatched


class _Cluster(NamedTuple):
    shift: Point  # from its place in the lattice, in pitches
    angle: float


def hatch(canvas: Canvas, walls: Shape) -> None:
    window = canvas.window.grown(2)
    left, top = floor(window.left), floor(window.top)
    wide, high = ceil(window.right) - left, ceil(window.bottom) - top
    frame = Frame((-left * _PROBE, -top * _PROBE), _PROBE, (wide * _PROBE, high * _PROBE))
    wanted, row, step = _near(frame, walls), wide * _PROBE, round(_PROBE * _PITCH)
    probes = [round(step * (y + 0.5)) * row + round(step * (x + 0.5)) for (x, y), _ in _clusters()]
    per_square, pitch = round(1 / _PITCH), _PITCH * canvas.square
    (x0, y0), sprites, bitmap = canvas.frame.origin, _sprites(canvas.square), canvas.pen.bitmap
    columns = range(left * per_square, (left + wide) * per_square)
    xs = [x0 + floor((i - 0.75) * pitch) for i in columns]
    for down in range(high * per_square):
        j = down + top * per_square
        y, first = y0 + floor((j - 0.75) * pitch), (columns[0] + _SHEAR * j) % _KINDS
        starts = range(down * row * step, (down + 1) * row * step, step)
        for x, start, kind in zip(
            xs, starts, islice(cycle(range(_KINDS)), first, None), strict=False
        ):
            if wanted[start + probes[kind]]:
                dx, dy, sprite = sprites[kind]
                bitmap((x + dx, y + dy), sprite, _TONE)


def _near(frame: Frame, walls: Shape) -> bytes:
    """Set where a cluster may have its centre: near the floor, but not hidden under it."""
    mask = Canvas(frame, 0)
    mask.fill(shapes.cut(walls, frame.window), 255, 0)
    return mask.image.filter(ImageFilter.GaussianBlur(_BLUR * _PROBE)).point(_FRINGE).tobytes()


@cache
def _clusters() -> list[_Cluster]:
    rng = stream("map", "hatching")
    return [
        _Cluster(
            (rng.uniform(-0.3, 0.3), rng.uniform(-0.3, 0.3)),
            radians(15 + 60 * (kind % 3) + rng.uniform(-22, 22)),  # unlike its neighbours'
        )
        for kind in range(_KINDS)
    ]


@cache
def _strokes(kind: int) -> list[list[Point]]:
    """A cluster's strokes, each stopped where it comes nearer to another cluster."""
    (x, y), angle = _clusters()[kind]
    ux, uy = cos(angle), sin(angle)
    others = [
        (i + shift[0] - x, j + shift[1] - y)
        for i in (-1, 0, 1)
        for j in (-1, 0, 1)
        if i or j
        for shift, _ in [_clusters()[(kind + i + _SHEAR * j) % _KINDS]]
    ]
    strokes = []
    for side in _STROKES:
        px, py = -uy * side, ux * side
        start, end = -_LONGEST, _LONGEST
        for ox, oy in others:
            slack, closing = (ox * ox + oy * oy) * 0.52 - px * ox - py * oy, ux * ox + uy * oy
            if closing > 0:
                end = min(end, slack / closing)
            else:
                start = max(start, slack / closing)
        if end - start > 0.25:
            strokes.append([(x + px + ux * t, y + py + uy * t) for t in (start, end)])
    return strokes


@lru_cache(maxsize=4)
def _sprites(square: int) -> list[tuple[int, int, Image.Image]]:
    """Each cluster's mask, and its place from a corner 1.25 pitches up and left of its centre."""
    n, pitch = oversampling(square), _PITCH * square
    width = max(1, round(weight(0.032, square) * n))
    sprites = []
    for kind in range(_KINDS):
        lines = [[((x + 1.25) * pitch, (y + 1.25) * pitch) for x, y in s] for s in _strokes(kind)]
        box = Box.round(point for line in lines for point in line).grown(width / n)
        left, top = floor(box.left), floor(box.top)
        mask = Image.new("L", (ceil(box.right - left) * n, ceil(box.bottom - top) * n))
        pen = ImageDraw.Draw(mask)
        for line in lines:
            pen.line([((x - left) * n, (y - top) * n) for x, y in line], 255, width)
        sprites.append((left, top, mask.reduce(n)))
    return sprites
