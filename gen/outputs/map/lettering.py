"""Words on the map: the font, and the wording in templates/map."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from gen.errors import warn
from gen.model.grid import Point
from gen.outputs.map.canvas import INK, PAPER
from gen.outputs.map.shapes import Box
from gen.resources import TEMPLATES

_MEASURE = 200  # the size at which text is measured


class MapText(NamedTuple):
    """What the rule system has to say on the map."""

    room_tags: Mapping[str, str]  # by room id, for the rooms that are not ordinary
    scale: str  # such as "1 square = 5 ft"
    note: str  # explains the tags
    bar: Callable[[int], str]  # words a length in feet
    referee: str = "GM"


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so the bytes are the same everywhere.
    path = TEMPLATES / "fonts" / "LinLibertine_RB.otf"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _glyph(char: str, size: int) -> tuple[Image.Image, int, int]:
    """A letter's mask and its place from the pen. Labels use the same few again and again."""
    font = _font(size)
    left, top, right, bottom = map(int, font.getbbox(char, anchor="ls"))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), char, 255, font, anchor="ls")
    return mask, left, top


@lru_cache(maxsize=1024)
def _metrics(char: str) -> tuple[float, float, float]:
    """A letter's advance, top and bottom, in ems."""
    font = _font(_MEASURE)
    _, top, _, bottom = font.getbbox(char, anchor="ls")
    return font.getlength(char) / _MEASURE, top / _MEASURE, bottom / _MEASURE


def extent(text: str) -> Box:
    """What the text covers, in ems from the start of its baseline."""
    advances, tops, bottoms = zip(*map(_metrics, text or " "), strict=True)
    return Box(0, min(tops), sum(advances), max(bottoms))


def write(
    pen: ImageDraw.ImageDraw, at: Point, text: str, size: float, tone: int = INK, halo: int = 0
) -> None:
    """Write from the start of a baseline, clearing `halo` pixels round the letters."""
    x, y = at
    glyphs = []
    for char in text:
        mask, left, top = _glyph(char, max(1, round(size)))
        glyphs.append((round(x) + left, round(y) + top, mask))
        x += _metrics(char)[0] * size
    clearing = [(i, j, PAPER) for i in (-halo, 0, halo) for j in (-halo, 0, halo) if i or j]
    for dx, dy, fill in [*clearing, (0, 0, tone)]:
        for left, top, mask in glyphs:
            pen.bitmap((left + dx, top + dy), mask, fill)


def drawable(text: str, longest: int) -> str:
    """A user's text on one line, cut short if need be, without the letters that the font lacks."""
    text = " ".join(text.split())
    text = text if len(text) <= longest else text[: longest - 1] + "…"
    lacking = [c for c in dict.fromkeys(text) if not " " <= c <= "~" and _is_lacking(c)]
    if lacking:
        warn(f"The map's font lacks {''.join(lacking)!r}: the map shows '?' instead.")
    return "".join("?" if char in lacking else char for char in text)


def _is_lacking(char: str) -> bool:
    return _glyph(char, 24) == _glyph("\U0010ffff", 24)
