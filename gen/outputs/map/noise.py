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
    table, i, j = _table(), i + 17 * layer, j + 29 * layer
    left, right = i % _SIDE, (i + 1) % _SIDE
    top, bottom = j % _SIDE * _SIDE, (j + 1) % _SIDE * _SIDE
    upper = table[left + top] * (1 - u) + table[right + top] * u
    lower = table[left + bottom] * (1 - u) + table[right + bottom] * u
    return upper * (1 - v) + lower * v
