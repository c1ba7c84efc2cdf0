"""The first stages of a new level: its theme, its outline and its floor plan."""

from typing import NamedTuple

from gen.content.outline import Outline
from gen.content.rows import Architecture
from gen.content.tables import Tables
from gen.layout.plan import make_plan
from gen.limits import MIN_ROOMS, USUAL_ROOMS
from gen.model.brief import ROOMS_AN_HOUR
from gen.model.floor_plan import FloorPlan
from gen.model.request import Request
from gen.plots.choosing import choose_outline, choose_theme

_DEFAULT_ROOMS = (14, USUAL_ROOMS)


class Draft(NamedTuple):
    """A level before it needs the room graph."""

    theme: str
    rooms: int
    style: Architecture
    outline: Outline
    plan: FloorPlan


def draft_level(request: Request, tables: Tables) -> Draft:
    theme = choose_theme(request, tables.themes())
    rooms = _rooms(request)
    style, outline = (
        choose_style(request, theme, tables),
        choose_outline(request, tables, theme, rooms),
    )
    return Draft(theme, rooms, style, outline, make_plan(request, rooms, style, outline.annexes, 0))


def _rooms(request: Request) -> int:
    if request.brief.rooms:
        return request.brief.rooms
    if request.brief.hours:
        return max(MIN_ROOMS, round(request.brief.hours * ROOMS_AN_HOUR))
    return request.stream("rooms").randint(*_DEFAULT_ROOMS)


def choose_style(request: Request, theme: str, tables: Tables) -> Architecture:
    rows = tables.rows("architecture", Architecture, theme)
    return request.stream("style").choices(rows, [row.weight for row in rows])[0]
