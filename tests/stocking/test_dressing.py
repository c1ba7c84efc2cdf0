"""Rooms are furnished by their purpose, and stay fit to play in."""

import copy
import itertools
import math
import re
import statistics

import pytest
from msgspec.structs import replace

import gen
from gen.content.dealing import Dealer
from gen.content.rows import Layout, Prop, Purpose
from gen.content.tables import BUILT_IN
from gen.model.dungeon import Area, Door, Dungeon, Encounter, Feature, Grid, Sentence, Spot
from gen.model.request import Request
from gen.outputs.map import Box, Plan
from gen.outputs.map.drawings import MATERIALS, drawing, drawing_names
from gen.pipeline import reroll
from gen.stocking.dressing import dress_room
from gen.stocking.dressing.telling import Group, worth_telling
from gen.stocking.rerolling import resume_stocking
from gen.stocking.traps import set_trap
from tests.batch import batch, sample
from tests.common import THEMES, block
from tests.maps import window_of

PROPS = {prop.name: prop for prop in BUILT_IN.rows("props", Prop)}
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


def rooms():
    return [(dungeon, room) for dungeon in batch(12) for room in dungeon.rooms]


def points(spot):
    """A lattice over the spot as it stands, a little inside its edge."""
    c, s = math.cos(math.radians(spot.turn)), math.sin(math.radians(spot.turn))
    cx, cy = spot.x + spot.width / 2, spot.y + spot.height / 2
    xs, ys = (
        [(side - 0.08) * (n / math.ceil(3 * side) - 0.5) for n in range(math.ceil(3 * side) + 1)]
        for side in (spot.width, spot.height)
    )
    return [(cx + x * c - y * s, cy + x * s + y * c) for x in xs for y in ys]


def squares(spots):
    return {(math.floor(x), math.floor(y)) for spot in spots for x, y in points(spot)}


def holds(spot, point):
    c, s = math.cos(math.radians(spot.turn)), math.sin(math.radians(spot.turn))
    x, y = point[0] - spot.x - spot.width / 2, point[1] - spot.y - spot.height / 2
    return (
        abs(x * c + y * s) < spot.width / 2 - 0.02 and abs(y * c - x * s) < spot.height / 2 - 0.02
    )


def spots_of(room, test=lambda prop: True):
    return [spot for each in room.dressing if test(PROPS[each.prop]) for spot in each.spots]


def sills(dungeon, room):
    gaps = [c for door in dungeon.doors if room.id in door.between for c in door.cells]
    gaps += [c for stairs in dungeon.stairs if stairs.area == room.id for c in stairs.cells]
    return {(x + i, y + j) for x, y in gaps for i, j in SIDES} & set(room.cells)


def one_room(purpose, theme="fortress", size=(7, 9), **fields):
    """Dressed, with a door in the middle of its south wall."""
    width, length = size
    room = Area(
        **{"id": "R1", "kind": "room", "number": 1, "size": "normal", "stock": "empty"},
        **{"name": purpose, "purpose": purpose, "cells": block(1, 1, width, length), **fields},
    )
    porch = Area(id="H1", kind="corridor", cells=[(1 + width // 2, length + 2)])
    cells = [(1 + width // 2, length + 1)]
    dungeon = Dungeon(
        **{"format": 2, "seed": "1", "level": 1, "theme": theme, "title": "", "lock_book": {}},
        **{"entrance": "R1", "goal": "R1", "locks": [], "keys": [], "traps": [], "collapses": []},
        grid=Grid(width=30, height=30, feet=5),
        areas=[room, porch],
        doors=[Door(id="D1", between=("R1", "H1"), kind="door", state="free", cells=cells)],
    )
    for seed in range(9):  # A few rooms are stripped by chance.
        dungeon.seed = str(seed)
        stocking = resume_stocking(Request.of(dungeon), dungeon, Dealer(BUILT_IN, theme), 10)
        dress_room(stocking, room)
        if room.dressing:
            break
    return stocking, room


def named(room, prop):
    return spots_of(room, lambda each: each.name == prop)


def test_rooms_have_enough_in_them_and_a_few_are_bare():
    def things(room):
        return len(spots_of(room)) + sum(len(feature.spots) for feature in room.features)

    assert statistics.median(things(room) for _, room in rooms() if not room.rough) >= 6
    assert statistics.median(things(room) for _, room in rooms() if room.size != "normal") >= 14
    assert 0.02 <= statistics.fmean(not room.dressing for _, room in rooms()) <= 0.2
    assert all(area.floor for dungeon in batch() for area in dungeon.areas)


def test_doorways_a_way_between_them_and_a_third_of_the_floor_stay_clear():
    for dungeon, room in ((d, room) for d, room in rooms() if room.dressing):
        doors, floor, dressed = sills(dungeon, room), set(room.cells), squares(spots_of(room))
        traps = {trap.cell for trap in dungeon.traps if trap.area == room.id}
        assert dressed.isdisjoint(doors | traps), (dungeon.seed, room.number)
        walkable = floor - squares(spots_of(room, lambda prop: not prop.flat))
        reached = [min(doors)]
        for x, y in reached:
            reached += {(x + i, y + j) for i, j in SIDES} & walkable - set(reached)
        assert doors <= set(reached), (dungeon.seed, room.number)
        fixtures = squares(spot for feature in room.features for spot in feature.spots)
        assert len(floor - dressed - fixtures) >= len(floor) / 3, (dungeon.seed, room.number)


def test_nothing_stands_on_anything_else_or_off_the_floor():
    for dungeon, room in rooms():
        own, keyed = spots_of(room), [spot for feature in room.features for spot in feature.spots]
        pairs = [*itertools.combinations(own, 2), *itertools.product(own, keyed)]
        for a, b in pairs:
            is_near = abs(a.x - b.x) < a.width + b.width and abs(a.y - b.y) < a.height + b.height
            assert not (is_near and any(holds(b, p) for p in points(a))), (dungeon.seed, a, b)
        assert room.outline or squares(own) <= set(room.cells)


def test_one_short_sentence_names_what_is_drawn_and_not_yet_named():
    every = (room for dungeon in batch() for room in dungeon.rooms)
    told = [(room, s.text) for room in every for s in room.sentences if s.kind == "dressing"]
    assert len({id(room) for room, _ in told}) == len(told) > 3
    for room, text in told:
        assert len(text.split()) <= 10 and text in room.description and ", with" not in text
        drawn = [PROPS[each.prop] for each in room.dressing]
        nouns = {n for p in drawn for n in (p.one, p.many) if n and n in text.lower()}
        rest = room.description.replace(text, "").lower()
        assert nouns and not any(re.search(rf"\b{noun}\b", rest) for noun in nouns)
        if room.scene:
            assert "cover" in text or "hide behind" in text


def test_shelves_are_not_told_of_after_a_shelf():
    groups = [Group(PROPS[name], "sides", 4) for name in ("store-shelf", "jar-shelf", "barrel")]
    assert [g.noun for g in worth_telling(groups, "A shelf has fallen.")] == ["barrels"]
    assert [g.noun for g in worth_telling(groups, "It is cold.")] == ["shelves", "barrels"]


def test_a_scene_has_nothing_like_its_keyed_things():
    for _, room in (pair for pair in rooms() if pair[1].scene):
        kinds = {PROPS[feature.prop].kind for feature in room.features}
        assert kinds.isdisjoint(PROPS[each.prop].kind for each in room.dressing)


def test_pews_face_the_altar_on_both_sides_of_an_aisle():
    altar = Feature(id="F", name="altar", prop="altar", spots=[Spot(7, 4.5, 1, 2, "west")])
    _, room = one_room("Garrison Chapel", features=[altar])
    pews = named(room, "pew")
    assert len(pews) >= 4 and {spot.facing for spot in pews} == {"east"}
    assert {y < 5 for _, y in squares(pews)} == {True, False}
    assert all(y != 5 and x < 7 for x, y in squares(pews))
    assert not named(room, "altar")


def test_bunks_line_both_long_walls_and_a_library_has_stacks():
    _, barracks = one_room("Barrack Room")
    assert {spot.facing for spot in named(barracks, "bunk")} == {"east", "west"}
    assert all(s.x < 1.1 or s.x + s.width > 7.9 for s in named(barracks, "bunk"))
    _, library = one_room("Library", "laboratory", (9, 9))
    assert len(named(library, "bookcase")) >= 8 and named(library, "stack")


def test_furniture_follows_a_round_wall():
    circle = [
        (5.5 + 4.5 * math.cos(n * math.tau / 48), 5.5 + 4.5 * math.sin(n * math.tau / 48))
        for n in range(48)
    ]
    cells = [(x, y) for x, y in block(1, 1, 9, 9) if math.dist((x, y), (5, 5)) < 4.4]
    _, room = one_room(
        "Library", "laboratory", (9, 9), cells=cells, outline=circle, shape="rotunda"
    )
    cases = named(room, "bookcase")
    assert len(cases) >= 4 and any(spot.turn for spot in cases)
    for spot in cases:
        assert 4.3 < max(math.dist(point, (5.5, 5.5)) for point in points(spot)) < 4.55


@pytest.mark.parametrize(
    ("name", "prop"), [("Old Barracks", "bunk"), ("The King's Library", "bookcase")]
)
def test_a_room_with_no_layout_gets_one_from_its_name(name, prop):
    assert named(one_room(name)[1], prop)


def test_a_description_settles_the_floor_and_may_leave_a_room_bare():
    def described(text):
        sentences = [Sentence(kind="opening", text=text)]
        return one_room("Barrack Room", description=text, sentences=sentences)[1]

    assert described("It is cold.").floor == "boards"
    assert described("Frost whitens the flagstones.").floor == "flagstones"
    assert described("There is no furniture at all.").dressing == []


def test_a_cave_is_not_guessed_to_be_a_library():
    _, cave = one_room("Old Library", "caves", rough=True)
    assert cave.dressing and not named(cave, "bookcase") and cave.floor == "rock"


def test_a_faction_has_one_sort_of_camp_and_only_where_it_is_posted():
    dungeon = copy.deepcopy(next(d for d in batch() if d.story.factions))
    faction, dealer = dungeon.story.factions[0], Dealer(BUILT_IN, dungeon.theme)
    camps = [row for row in dealer.rows("room-layouts", Layout) if row.use == "camp"]
    tokens, shown = {row.steps[0].props[0] for row in camps}, []
    for room in (room for room in dungeon.rooms if len(room.cells) > 25):
        stocking = resume_stocking(Request.of(dungeon), dungeon, dealer, 10)
        room.scene, room.purpose, room.name, room.features, room.sentences = "", "", "", [], []
        for group in (None, Encounter(creature=faction.creature, count=2, faction=faction.id)):
            room.encounter = group
            dress_room(stocking, room)
            shown.append(tokens.intersection(each.prop for each in room.dressing))
    empty, posted = shown[::2], shown[1::2]
    # Now and then a room has the same prop for its own reasons.
    assert any(
        sum(token in s for s in empty) < len(empty) / 3 for token in set.intersection(*posted)
    )


def test_a_reroll_dresses_the_room_afresh_and_no_other():
    before = sample(3)
    room = max((room for room in before.rooms if not room.scene), key=lambda r: len(r.dressing))
    after = reroll(before, [room.number], "again", BUILT_IN)
    for old, new in zip(before.rooms, after.rooms, strict=True):
        assert (old.dressing == new.dressing) == (old is not room)
        assert sum(sentence.kind == "dressing" for sentence in new.sentences) <= 1


def test_a_trap_for_a_general_prop_is_set_in_one_like_it():
    loom = Feature(id="F", name="loom", prop="loom", spots=[Spot(1, 1, 2, 2)])
    stocking, room = one_room("Smithy", features=[loom])
    for seed in range(30):
        set_trap(stocking.request.stream(seed), stocking, room)
    assert "F" in {trap.on for trap in stocking.dungeon.traps}


def test_every_purpose_has_a_layout_and_every_prop_a_material():
    layouts = {row.name for row in BUILT_IN.rows("room-layouts", Layout)}
    assert all(row.layout in layouts for t in THEMES for row in BUILT_IN.rows("rooms", Purpose, t))
    props = [name for name in drawing_names() if name.startswith("prop.")]
    assert len(props) >= 120
    assert {stroke.material for name in props for stroke in drawing(name).strokes} <= {*MATERIALS}


def test_a_gms_layout_is_used_and_her_slips_are_named(tmp_path, cli):
    (tmp_path / "rooms.toml").write_text('[[row]]\nname = "Hat Store"\nlayout = "Hats"\n')
    steps = 'steps = [{ pattern = "around", props = ["coat-stand"], gap = 1 }]\n'
    (tmp_path / "room-layouts.toml").write_text(f'[[row]]\nname = "Hats"\n{steps}')
    dungeon = gen.generate(seed=1, theme="fortress", tables=tmp_path)
    assert {each.prop for room in dungeon.rooms for each in room.dressing} == {"coat-stand"}
    (tmp_path / "room-layouts.toml").write_text(
        f'[[row]]\nname = "Hat"\n{steps.replace("oa", "o")}'
    )
    said = "".join(cli("tables", "check", tmp_path)[1:])
    assert "'cot-stand' is no prop. Did you mean 'coat-stand'" in said
    assert "'hats' is no layout. Did you mean 'hat'" in said


def test_dressing_is_drawn_lighter_than_a_fixture():
    stocking, room = one_room("Barrack Room")

    def ink(**fields):
        dungeon = replace(stocking.dungeon, areas=[replace(room, floor="", **fields)], doors=[])
        image = window_of(Plan(dungeon), Box(3, 3, 6, 6), 50)
        return sum((255 - shade) * count for shade, count in enumerate(image.histogram()))

    spots = [Spot(4, 4, 1, 1)]
    keyed = ink(dressing=[], features=[Feature(id="F", name="", prop="barrel", spots=spots)])
    light = ink(dressing=[replace(room.dressing[0], prop="barrel", spots=spots)])
    none = ink(dressing=[])
    assert 0 < light - none < 0.7 * (keyed - none)
