"""The hatched rock round the floor.

The plane is cut into small cells that interlock, each with a few parallel strokes. They repeat, so
each is drawn once and pasted wherever it lies near a wall.
"""

from functools import cache, lru_cache
from math import ceil, cos, floor, radians, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

from gen.chance import stream
from gen.model.grid import Point
from gen.outputs.map import shapes
from gen.outputs.map.canvas import Canvas, Frame, oversampling, weight
from gen.outputs.map.shapes import Shape

_REACH = 0.72  # how far from the floor a cluster's centre may lie, in squares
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


def ground(floor: Shape) -> Shape:
    """Where clusters have their centres: near the floor, but not hidden under it."""
    hidden = [ring[::-1] for ring in shapes.grown(floor, -0.12, sharp=True)]
    return shapes.coarse(shapes.grown(floor, _REACH) + hidden)


def hatch(canvas: Canvas, ground: Shape) -> None:
    window = canvas.window.grown(1)
    left, top = floor(window.left), floor(window.top)
    wide, high = ceil(window.right) - left, ceil(window.bottom) - top
    frame = Frame((-left * _PROBE, -top * _PROBE), _PROBE, (wide * _PROBE, high * _PROBE))
    near = Canvas(frame, 0)
    near.fill(shapes.cut(ground, frame.window.grown(1)), 255, 0)
    wanted, row, step = near.image.tobytes(), wide * _PROBE, round(_PROBE * _PITCH)
    probes = [round(step * (y + 0.5)) * row + round(step * (x + 0.5)) for (x, y), _ in _clusters()]
    per_square, pitch = round(1 / _PITCH), _PITCH * canvas.square
    x0, y0 = canvas.frame.origin
    for down in range(high * per_square):
        j = down + top * per_square
        for across in range(wide * per_square):
            i = across + left * per_square
            kind = (i + _SHEAR * j) % _KINDS
            if wanted[(down * row + across) * step + probes[kind]]:
                corner = x0 + floor((i - 0.75) * pitch), y0 + floor((j - 0.75) * pitch)
                canvas.pen.bitmap(corner, _sprites(canvas.square)[kind], _TONE)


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
def _sprites(square: int) -> list[Image.Image]:
    n = oversampling(square)
    pitch, side = _PITCH * square * n, ceil(2.5 * _PITCH * square) * n
    sprites = []
    for kind in range(_KINDS):
        mask = Image.new("L", (side, side))
        pen = ImageDraw.Draw(mask)
        for stroke in _strokes(kind):
            points = [((x + 1.25) * pitch, (y + 1.25) * pitch) for x, y in stroke]
            pen.line(points, 255, max(1, round(weight(0.032, square) * n)))
        sprites.append(mask.reduce(n))
    return sprites
