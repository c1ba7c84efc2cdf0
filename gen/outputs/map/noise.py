"""Chance that depends on position alone, so that every picture of a place agrees."""

from functools import cache
from math import floor

from gen.chance import stream

_SIDE = 61


@cache
def _table() -> list[float]:
    rng = stream("map", "noise")
    return [rng.random() for _ in range(_SIDE * _SIDE)]


def grain(x: int, y: int, layer: int = 0) -> float:
    """From 0 to 1, unrelated to its neighbours and to the other layers."""
    return _table()[(x + 17 * layer) % _SIDE + (y + 29 * layer) % _SIDE * _SIDE]


def swell(x: float, y: float, layer: int = 0) -> float:
    """From 0 to 1, rising and falling smoothly about once a unit."""
    i, j = floor(x), floor(y)
    u, v = x - i, y - j
    u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
    upper = grain(i, j, layer) * (1 - u) + grain(i + 1, j, layer) * u
    lower = grain(i, j + 1, layer) * (1 - u) + grain(i + 1, j + 1, layer) * u
    return upper * (1 - v) + lower * v
