"""The key: an entry for each room, and for each corridor that has a letter."""

import re
from dataclasses import dataclass

from gen.model.dungeon import Area
from gen.model.grid import FEET, bounds
from gen.outputs.sheet.contents import Contents
from gen.outputs.sheet.exits import exit_lines
from gen.systems.base import System
from gen.systems.text import Span, Text, joined


@dataclass(frozen=True)
class Entry:
    id: str
    label: str
    name: str
    size: Text
    note: Text  # the system's: size class, light, pace
    part: Text  # the goal, or whose territory it is
    description: Text
    lines: list[Text]
    exits: list[Text]


def entries(system: System) -> list[Entry]:
    return [
        _entry(system, system.index.areas[id], label) for id, label in system.index.labels.items()
    ]


def _entry(system: System, area: Area, label: str) -> Entry:
    index, words = system.index, system.words
    goal = words("entry.goal") if area.id == index.dungeon.goal else ()
    faction = index.factions.get(area.faction)
    held = words("entry.territory", name=faction.name) if faction else ()
    return Entry(
        id=area.id,
        label=label,
        name=area.name or words.raw("entry.passage"),
        size=_size(system, area),
        note=system.room(area) if area.kind == "room" else (),
        part=joined([goal, held], " · "),
        description=_emboldened(system.localise(area.description), [f.name for f in area.features]),
        lines=Contents(system, area).lines(),
        exits=exit_lines(system, area),
    )


def _size(system: System, area: Area) -> Text:
    words = system.words
    if area.kind == "corridor":
        floor = set(area.cells)
        wide = any({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= floor for x, y in floor)
        return words("entry.passage_size", width=FEET * (1 + wide), height=area.height_ft)
    left, top, right, bottom = bounds(area.cells)
    shape = words.raw("shapes").get(area.shape, area.shape)
    return words(
        "entry.shaped" if shape else "entry.size",
        shape=shape,
        width=(right - left) * FEET,
        length=(bottom - top) * FEET,
        height=area.height_ft,
    )


def _emboldened(description: str, names: list[str]) -> Text:
    """Each name is bold where it is first mentioned after the one before, or else first of all."""
    marks: list[tuple[int, int]] = []
    opening = re.match(r".*?[.!?] ", description)
    for name in filter(None, names):
        found = re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", description, re.IGNORECASE)
        free = [m.span() for m in found if all(m.end() <= a or b <= m.start() for a, b in marks)]
        after = marks[-1][1] if marks else opening.end() if opening else 0
        marks += ([span for span in free if span[0] >= after] or free)[:1]
    spans, done = [], 0
    for start, end in sorted(marks):
        spans += [Span(description[done:start]), Span(description[start:end], "bold")]
        done = end
    return tuple(span for span in (*spans, Span(description[done:])) if span.text)
