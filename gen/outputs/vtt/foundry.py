"""The Foundry scene, as versions 12 and 13 import it."""

from typing import NamedTuple

from gen.model.grid import Point
from gen.outputs.map.shapes import edges
from gen.outputs.vtt.lights import TINT
from gen.outputs.vtt.scene import Scene

LEAST_GRID = 50  # pixels a square
# Foundry migrates a scene without a version as a very old one, and refuses one newer than itself.
_VERSION = "12.324"
_NONE, _LIMITED, _NORMAL = 0, 10, 20
_CLOSED, _LOCKED = 0, 2


class Scale(NamedTuple):
    distance: float  # of one square
    units: str


def _blocking(*, move: int = _NORMAL, sense: int = _NORMAL, door: int = 0) -> dict[str, int]:
    return {"move": move, "sight": sense, "light": sense, "sound": sense, "door": door}


_KINDS = {
    "wall": _blocking(),
    "column": _blocking(sense=_LIMITED),  # the column is seen, but not what it hides
    "door": _blocking(door=1),
    "secret": _blocking(door=2),
    "portcullis": _blocking(sense=_NONE, door=1),
    "rubble": _blocking(move=_NONE),  # a crawl hole lets tokens through, and still no light
}


def document(scene: Scene, picture: str, square: int, scale: Scale) -> dict[str, object]:
    """Foundry stretches the picture to the scene, so a coarse one still gets a grid it accepts."""
    size = max(square, LEAST_GRID)

    def pixel(point: Point) -> dict[str, int]:
        return {"x": round(point[0] * size), "y": round(point[1] * size)}

    def wall(kind: str, ends: tuple[Point, Point], *, fast: bool = False) -> dict[str, object]:
        line = [value for end in ends for value in pixel(end).values()]
        return {"c": line, **_KINDS[kind], "ds": _LOCKED if fast else _CLOSED}

    def length(squares: float) -> float:
        return round(squares * scale.distance, 2)

    return {
        "name": scene.title,
        "width": scene.grid.width * size,
        "height": scene.grid.height * size,
        "padding": 0,
        "background": {"src": picture},
        "grid": {"type": 1, "size": size, **scale._asdict()},
        "initial": {**pixel(scene.start), "scale": round(LEAST_GRID / size, 2)},
        "tokenVision": True,
        "fog": {"exploration": True},
        "environment": {"globalLight": {"enabled": False}},
        "walls": [
            *(wall("wall", ends) for ring in scene.walls for ends in edges(ring)),
            *(wall("column", ends) for ring in scene.columns for ends in edges(ring)),
            *(wall(each.kind, each.ends, fast=each.fast) for each in scene.barriers),
        ],
        "lights": [
            {
                **pixel(lamp.at),
                "walls": True,
                "config": {
                    "bright": length(lamp.bright),
                    "dim": length(lamp.dim),
                    "color": f"#{TINT}",
                    "alpha": 0.15,
                },
            }
            for lamp in scene.lamps
        ],
        # Players see a note that has no journal entry, so it holds only the number.
        "notes": [{**pixel(at), "text": str(number)} for number, at in scene.notes.items()],
        "_stats": {"coreVersion": _VERSION},
    }
