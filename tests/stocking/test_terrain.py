"""Streams, chasms and rails go somewhere, and steps agree with the key."""

import itertools
import re

from gen.content.tables import BUILT_IN
from gen.model.dungeon import Feature, Spot
from gen.model.index import Index
from gen.outputs.map import Box, Plan
from gen.outputs.sheet.key import entries
from gen.pipeline import reroll
from gen.systems import games
from gen.systems.text import plain
from tests.batch import batch
from tests.maps import window_of
from tests.outputs.map.test_walls import two_rooms

STEP = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def courses():
    """Each level's course, as its rooms and their features, from one end to the other."""
    for dungeon in batch():
        legs = [(room, f) for room in dungeon.rooms for f in room.features if f.course]
        starts = {f.course[0]: (room, f) for room, f in legs}
        chain = [leg for leg in legs if all(leg[1].course[0] != f.course[-1] for _, f in legs)]
        assert len(chain) == (1 if legs else 0)
        while chain and chain[-1][1].course[-1] in starts:
            chain.append(starts[chain[-1][1].course[-1]])
        assert len(chain) == len(legs)
        if chain:
            yield dungeon, chain


def cells_along(line):
    for (ax, ay), (bx, by) in itertools.pairwise(line):
        assert ax == bx or ay == by
        steps = round(2 * (abs(bx - ax) + abs(by - ay)))
        for n in range(steps + 1):
            x, y = ax + (bx - ax) * n / steps, ay + (by - ay) * n / steps
            if x % 1 == y % 1 == 0.5:
                yield int(x), int(y)


def squares(spot):
    return set(
        itertools.product(range(spot.x, spot.x + spot.width), range(spot.y, spot.y + spot.height))
    )


def test_each_kind_runs_unbroken_through_several_rooms_and_one_says_where_it_goes():
    assert {chain[0][1].prop for _, chain in courses()} == {"water", "chasm", "rails"}
    for _, chain in courses():
        assert len(chain) >= 3
        told = [re.findall(r"room (\d+)", feature.text) for _, feature in chain]
        ends = [str(chain[0][0].number), str(chain[-1][0].number)]
        is_told = any(told) or not all(room.scene for room, _ in chain)
        assert [rooms for rooms in told if rooms] == ([ends] if is_told else [])
        for room, feature in chain:
            assert feature.name in room.description.lower()
            inside = set(cells_along(feature.course)) & set(room.cells)
            assert inside == set().union(*map(squares, feature.spots))


def test_rails_keep_to_the_floor_and_the_rest_keep_out_of_doorways_and_other_rooms():
    for dungeon, chain in courses():
        doorways = {cell for door in dungeon.doors for cell in door.cells}
        for room, feature in chain:
            path = set(cells_along(feature.course))
            assert not any(path & set(other.cells) for other in dungeon.rooms if other is not room)
            if feature.prop == "rails":
                assert path <= doorways | {cell for area in dungeon.areas for cell in area.cells}
            else:
                assert path.isdisjoint(doorways)


def test_a_course_is_no_way_round_anything_and_a_chasm_keeps_out_of_scenes():
    for dungeon, chain in courses():
        fallen = {collapse.area for collapse in dungeon.collapses}
        ways = [d for d in dungeon.doors if d.state in ("free", "stuck") and d.kind != "secret"]
        ways = [set(door.between) for door in ways if fallen.isdisjoint(door.between)]
        reached = {chain[0][0].id}
        for _ in ways:
            reached = reached.union(*(way for way in ways if way & reached))
        assert {room.id for room, _ in chain} <= reached
        for room, feature in chain:
            assert feature.prop != "chasm" or (feature.bridge and not room.scene)
            assert room.scene not in {piece.id for piece in dungeon.pieces}


def test_a_course_outlasts_a_reroll():
    for dungeon, chain in itertools.islice(courses(), 3):
        after = reroll(dungeon, [room.number for room, _ in chain], "again", BUILT_IN)
        for room, feature in chain:
            new = Index(after).areas[room.id]
            assert feature in new.features and feature.name in new.description.lower()


def test_about_half_of_all_levels_or_more_have_steps():
    assert sum(any(area.steps for area in d.areas) for d in batch()) >= 0.4 * len(batch())


def test_every_change_of_height_has_steps_that_face_downhill_and_a_line_in_the_key():
    flights = 0
    for dungeon in batch():
        index = Index(dungeon)
        assert index.areas[dungeon.entrance].elevation_ft == 0
        for door in dungeon.doors:
            a, b = (index.areas[side] for side in door.between)
            assert a.elevation_ft == b.elevation_ft or a.steps or b.steps
        for corridor in (area for area in dungeon.areas if area.steps):
            flights += 1
            (top_door, top), (_, foot) = sorted(
                index.exits[corridor.id], key=lambda w: -w[1].elevation_ft
            )
            drop, steps = top.elevation_ft - foot.elevation_ft, squares(corridor.steps)
            assert drop in (5, 10) and steps <= set(corridor.cells)
            # Walking from the top door, one comes to the flight's high end first.
            reached = list(top_door.cells)
            for x, y in reached:
                near = {(x + dx, y + dy) for dx, dy in STEP.values()} & set(corridor.cells)
                reached += near - steps - set(reached)
            dx, dy = STEP[corridor.steps.facing]
            assert any((x - dx, y - dy) in reached for x, y in steps)
            key = {e.id: " ".join(map(plain, e.exits)) for e in entries(games.find("ose")(index))}
            assert f"steps down {drop} ft" in key[top.id] or corridor.id in key
            assert f"steps up {drop} ft" in key[foot.id] or corridor.id in key
    assert flights


def test_a_culvert_shows_in_the_rock_and_a_wild_course_does_no_harm():
    dungeon = two_rooms([(4, 0), (5, 0)], 5)
    window = Box(4, 2, 6, 3)
    dry = window_of(Plan(dungeon), window, 40)
    stream = Feature(id="f", name="", prop="water", spots=[Spot(0, 2, 4, 1)])
    dungeon.areas[0].features = [stream]
    stream.course = [(-1.5, 2.5), (6, 2.5)]
    assert window_of(Plan(dungeon), window, 40).getpixel((40, 20)) != dry.getpixel((40, 20))
    wild = [[(1, 1)], [(1, 1), (1, 1), (3, 3.3)], [(0, 0), (9, 9), (0, 0)], [(0, 0), (30, 0)] * 200]
    for stream.prop, stream.course in itertools.product(("water", "chasm", "rails"), wild):
        assert window_of(Plan(dungeon), window, 40).size == (80, 40)
