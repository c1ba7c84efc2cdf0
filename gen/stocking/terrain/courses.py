"""Lays a stream, a chasm or rails through several rooms, and tells of it in the key.

A course joins only rooms that a party can already walk between, so it is no way round anything.
"""

import math
import random
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gen.content.dealing import prefer
from gen.content.rows import Course
from gen.model.description import add_sentence
from gen.model.dungeon import Area, Door, Feature, Sentence
from gen.model.grid import DIRECTION, OPPOSITE
from gen.model.index import Index
from gen.model.plot import PLOT
from gen.resources import wording
from gen.stocking.context import Stocking
from gen.stocking.dressing.layouts import Layouts
from gen.stocking.entry_lengths import FULL_SCENE, QUIET_ENTRY, needed_words, words_by_area
from gen.stocking.fixtures import floor_of
from gen.stocking.terrain.routes import Leg, spots_of, step_between
from gen.stocking.terrain.through_doors import is_open, rail_route
from gen.stocking.terrain.through_rock import RockRouter

_LEAST_ROOMS, _MOST_ROOMS = 3, 4  # that one course crosses
_ROOMS_PER_COURSE = 80
_ROWS_TRIED, _GROUPS_TRIED = 3, 2
_ROOMS_TRIED = 16  # of a big group, those nearest to one of them
_LEAST_CELLS = 20
_WORDS = 15  # that it adds to the entry of a room that it merely crosses


class Laid(NamedTuple):
    row: Course
    parts: list[tuple[Area, Feature]]  # in order along it


def lay_courses(stocking: Stocking) -> list[Laid]:
    """Call it once the scenes are furnished, and before the other rooms are."""
    if stocking.request.brief.imported:
        return []
    rng, dealer, index = stocking.request.stream("courses"), stocking.dealer, stocking.index
    plot = stocking.dungeon.plot
    plot_text = f"{plot.truth} {plot.rule}" if plot else ""
    told = " ".join([plot_text, index.story.condition, index.story.preface])
    rows = [row for row in dealer.rows("terrain-courses", Course) if dealer.suits(row)]
    rows = stocking.place.courses if stocking.place else rows
    rows = [row for row in rows if not _speaks_of(row, told)]
    groups = [[a for a in each if a.kind == "room"] for each in joined_groups(index, is_open)]
    length = words_by_area(stocking)
    groups = [[r for r in each if length[r.id] + _WORDS <= FULL_SCENE] for each in groups]
    groups, layouts = [rooms for rooms in groups if len(rooms) >= _LEAST_ROOMS], Layouts(stocking)
    laid = []
    for _ in range(1 + len(index.rooms) // _ROOMS_PER_COURSE):
        tried = [row for row in dealer.ranked(rng, rows) if rng.random() < row.chance]
        for row in tried[:_ROWS_TRIED]:
            if legs := _route(rng, stocking, layouts, row, groups):
                laid.append(Laid(row, list(_write(rng, stocking, dealer.use(row), legs))))
                break
    return laid


def tell_courses(stocking: Stocking, courses: list[Laid]) -> None:
    """Once for each: where it runs and what it is good for, at best beside a fight.

    Call it when the rooms are stocked, since a room with much else to tell is spared.
    """
    rng, length = stocking.request.stream("course stories"), needed_words(stocking)
    for row, parts in courses:
        first, last = (
            wording("stocking")["slots"]["room"].format(number=parts[end][0].number)
            for end in (0, -1)
        )
        fitting = prefer(
            parts,
            lambda part: not part[0].scene,
            lambda part: part[0].encounter and length[part[0].id] <= QUIET_ENTRY,
        )
        room, feature = min(fitting, key=lambda part: length[part[0].id])
        way = wording("dressing")["courses"][row.prop]["once"].format(first=first, last=last)
        story = f"{way} {stocking.dealer.say(rng, row.details)}"
        length[room.id] += len(story.split())
        if not room.scene or length[room.id] <= FULL_SCENE:
            feature.text = f"{feature.text} {story}".strip()


def joined_groups(index: Index, joins: Callable[[Door], bool]) -> list[list[Area]]:
    """The areas, in groups that such doors hold together. A collapse joins nothing."""
    groups, seen = [], set()
    for first in (area for area in index.areas.values() if area.id not in seen):
        seen.add(first.id)
        group = [first]
        for area in group:
            for door, other in index.exits[area.id]:
                is_blocked = area.id in index.collapse_in or other.id in index.collapse_in
                if other.id not in seen and joins(door) and not is_blocked:
                    seen.add(other.id)
                    group.append(other)
        groups.append(group)
    return groups


def _speaks_of(row: Course, text: str) -> bool:
    words = "|".join(map(re.escape, row.unless))
    return bool(words and re.search(rf"\b({words})", text, re.IGNORECASE))


def _route(
    rng: random.Random,
    stocking: Stocking,
    layouts: Layouts,
    row: Course,
    groups: list[list[Area]],
) -> list[Leg]:
    """Through some neighbouring rooms of one of the groups. The larger are likelier."""
    prop = stocking.prop(row.prop)
    for group in sorted(groups, key=lambda group: rng.expovariate(len(group)))[:_GROUPS_TRIED]:
        first = rng.choice(group).cells[0]
        near = sorted(group, key=lambda room: math.dist(room.cells[0], first))[:_ROOMS_TRIED]
        rooms = [room for room in near if _may_cross(stocking, layouts, row, room)]
        if len(rooms) < _LEAST_ROOMS:
            continue
        floors = [floor_of(stocking, room) for room in rooms]
        if row.prop == "rails":
            legs = rail_route(rng, stocking.index, prop, floors, _MOST_ROOMS)
        else:
            legs = RockRouter(rng, stocking.dungeon, prop, floors).route(_MOST_ROOMS)
        if len(legs) >= _LEAST_ROOMS:
            return legs
    return []


def _may_cross(stocking: Stocking, layouts: Layouts, row: Course, room: Area) -> bool:
    """A scene has it only where it is mere scenery: shallow or flat, and like nothing there."""
    if len(room.cells) < _LEAST_CELLS:
        return False
    if any(feature.course or feature.prop == row.prop for feature in room.features):
        return False
    if not room.scene:
        return True
    if stocking.index.people_in[room.id]:  # It might be the very thing that they lack.
        return False
    is_harmless = row.kind != "climb" and not row.hard and room.id != stocking.dungeon.goal
    if not is_harmless or room.scene != PLOT:  # In a set piece it would be taken for a clue.
        return False
    layout = layouts.of_room(room)
    suits = not layout or layout.wild or room.rough
    return suits and not _speaks_of(row, " ".join(_scene_texts(stocking, room)))


def _scene_texts(stocking: Stocking, room: Area) -> Iterator[str]:
    index = stocking.index
    yield from (room.name, room.description, room.situation)
    yield from (feature.text for feature in room.features)
    for id in (room.id, *(feature.id for feature in room.features)):
        for _, change in index.changes_to.get(id, []):
            yield from (change.before, change.after)


def _write(
    rng: random.Random, stocking: Stocking, row: Course, legs: list[Leg]
) -> Iterator[tuple[Area, Feature]]:
    dealer, words = stocking.dealer, wording("dressing")["courses"][row.prop]
    for leg in legs:
        room, is_an_end = leg.room, leg is legs[0] or leg is legs[-1]
        has_bridge = row.prop == "chasm" or (not room.rough and not room.scene)
        feature = Feature(
            id=stocking.ids.in_room("F", room.number),
            name=dealer.fill(rng, row.name),
            text=words.get("each", ""),
            prop=row.prop,
            spots=spots_of(leg.cells),
            bridge=leg.bridge if has_bridge else None,
            course=leg.line,
            role="plan",
            kind=row.kind,
            feet=row.feet,
            hard=row.hard,
        )
        room.features = [*room.features, feature] if room.scene else [feature, *room.features]
        sight = dealer.say(rng, row.sights, where=_where(leg, row, is_an_end=is_an_end))
        add_sentence(room, Sentence(kind="sight", of=feature.id, text=sight))
        yield room, feature


def _where(leg: Leg, row: Course, *, is_an_end: bool) -> str:
    words = wording("dressing")["courses"]
    if row.prop == "rails":
        return str(words["ending" if is_an_end else "through"])
    end = DIRECTION[step_between(*leg.cells[:2])]
    return str(wording("stocking")["where"]["across"].format(start=OPPOSITE[end], end=end))
