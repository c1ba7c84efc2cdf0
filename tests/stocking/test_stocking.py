"""The story, the key and the map agree, and a batch meets the figures in docs/architecture.md."""

import copy
import itertools
import math
import random
import re
import statistics
import tomllib
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

import gen
from gen.content.dealing import Dealer
from gen.content.tables import BUILT_IN
from gen.model.clues import word_clue
from gen.model.dungeon import Feature
from gen.model.index import Index
from gen.model.passage import Passage
from gen.model.request import Request
from gen.stocking.crowded_keys import move_keys_from_full_scenes
from gen.stocking.furnishing import furnish, leave_out_details
from gen.stocking.hiding import hiding_place
from gen.stocking.populating import populate
from gen.stocking.rerolling import resume_stocking
from gen.stocking.room_roles import RoomRole
from tests import figures
from tests.batch import batch

COUNTS = dict(enumerate(["two", "three", "four", "five", "six", "seven", "eight"], 2))


def rooms():
    return [(dungeon, room) for dungeon in batch() for room in dungeon.rooms]


def squares(spot):
    xs = range(math.floor(spot.x), math.ceil(spot.x + spot.width))
    return set(itertools.product(xs, range(math.floor(spot.y), math.ceil(spot.y + spot.height))))


def test_plans_are_varied():
    found = figures.layout(batch())
    assert 2 <= found["loops per 10 rooms"] <= 3.5
    assert 0.15 <= found["dead ends"] <= 0.35
    assert found["plain rectangles"] <= 0.6
    assert 0.08 <= found["large or huge"] <= 0.25
    assert {room.size for _, room in rooms()} == {"normal", "large", "huge"}
    doors = {(door.kind, door.state) for dungeon in batch() for door in dungeon.doors}
    assert doors >= {("opening", "free"), ("secret", "free"), ("portcullis", "free")}
    assert doors >= {("door", state) for state in ("free", "stuck", "locked", "barred")}


def test_no_sentence_or_name_comes_twice_in_a_dungeon():
    for dungeon in batch():
        for things in (figures.sentences(dungeon), [room.name for room in dungeon.rooms]):
            assert [thing for thing, n in Counter(things).items() if n > 1] == []


def test_dungeons_of_one_theme_share_few_sentences():
    pairs = [(a, b) for a, b in itertools.combinations(batch(), 2) if a.theme == b.theme]
    assert statistics.fmean(figures.shared(*pair) for pair in pairs) < 0.15


def test_entries_are_of_a_length_to_use_in_play():
    words = [pair for d in batch() for pair in zip(d.rooms, figures.words_per_room(d), strict=True)]
    assert 45 <= statistics.median(n for room, n in words if not room.scene) < 105
    assert statistics.fmean(n > 180 for room, n in words if room.scene) < 0.02


def test_every_fixture_is_described_and_drawn_clear_of_doors_and_each_other():
    for dungeon, room in rooms():
        gaps = [c for door in dungeon.doors if room.id in door.between for c in door.cells]
        sills = {(x + i, y + j) for x, y in gaps for i, j in ((0, 1), (1, 0), (0, -1), (-1, 0))}
        taken = sills & set(room.cells)
        for feature in room.features:
            assert feature.name.lower() in room.description.lower()
            mine = {cell for spot in feature.spots for cell in squares(spot)} & set(room.cells)
            has_way_out = feature.prop == "rails" and feature.course
            assert mine and (has_way_out or not mine & taken), (
                dungeon.seed,
                room.number,
                feature.name,
            )
            taken |= mine


def test_a_fixture_stands_where_and_as_many_as_its_sentence_says():
    checked = 0
    for _, room in rooms():
        xs, ys = zip(*room.cells, strict=True)
        middle = (min(xs) + max(xs) + 1) / 2, (min(ys) + max(ys) + 1) / 2
        for feature in room.features:
            name = re.escape(feature.name)
            said = [s for s in room.description.split(". ") if re.search(rf"(?i)\b{name}\b", s)]
            wall = re.search(r"by the (\w+) wall", said[0], re.IGNORECASE)
            if len(said) > 1 or not wall:
                continue
            checked += 1
            for spot in feature.spots:
                east = spot.x + spot.width / 2 - middle[0]
                south = spot.y + spot.height / 2 - middle[1]
                assert {"east": east, "west": -east, "south": south, "north": -south}[wall[1]] > 0
            if count := re.search(rf"(?i)\b({'|'.join(COUNTS.values())}) {name}", said[0]):
                assert len(feature.spots) == 1 or COUNTS[len(feature.spots)] == count[1].lower()
    assert checked > 200


def test_a_doors_key_has_a_place_and_a_true_clue_that_is_seldom_a_note():
    media = []
    for dungeon in batch():
        index = Index(dungeon)
        for key in (index.key_for[lock.id] for lock in index.door_lock.values()):
            assert key.where
            for clue in (clue for clue in dungeon.clues if clue.about == key.id):
                text = word_clue(index, clue)
                assert clue.area != key.area and key.name in text.lower()
                assert index.areas[key.area].name not in text
                media.append(clue.medium)
    assert len(media) >= len(batch()) and sum(map(bool, media)) <= len(media) / 2


def test_a_set_pieces_rooms_are_hardly_ever_parted_by_a_lock_a_secret_door_or_rubble():
    parted = []
    for dungeon in batch():
        fallen = {collapse.area for collapse in dungeon.collapses}
        ways = [d for d in dungeon.doors if d.state != "locked" and d.kind != "secret"]
        ways = [set(door.between) for door in ways if fallen.isdisjoint(door.between)]
        for piece in dungeon.pieces:
            own = {room.id for room in dungeon.rooms if room.scene == piece.id}
            reached = {min(own)}
            for _ in ways:
                reached = reached.union(*(way for way in ways if way & reached))
            parted.append(not own <= reached)
    assert len(parted) >= 30 and sum(parted) <= len(parted) / 20


def test_the_plots_people_come_and_go_past_no_stuck_door_though_other_doors_stick():
    for dungeon in batch():
        fallen = {collapse.area for collapse in dungeon.collapses}
        ways = [d for d in dungeon.doors if d.kind != "secret" and d.state != "stuck"]
        ways = [set(door.between) for door in ways if fallen.isdisjoint(door.between)]
        reached = {dungeon.entrance}
        for _ in ways:
            reached = reached.union(*(way for way in ways if way & reached))
        assert {p.area for p in dungeon.people if p.id in dungeon.plot.cast.values()} <= reached
    assert sum(door.state == "stuck" for d in batch() for door in d.doors) >= len(batch()) / 3


def test_no_one_hiding_place_has_more_than_a_tenth_of_the_keys():
    places = Counter(key.where for dungeon in batch() for key in dungeon.keys)
    assert max(places.values()) <= places.total() / 10


def test_each_faction_is_a_band_with_a_leader_and_there_are_six_rumours_some_false():
    for dungeon in batch():
        people = {person.id: person for person in dungeon.people}
        for faction in dungeon.story.factions:
            posts = [
                r.encounter.count for r in dungeon.rooms if r.encounter and r.faction == faction.id
            ]
            assert people[faction.leader.person].name == faction.leader.name
            assert posts and faction.alarmed and faction.beaten
            assert sum(posts) + faction.abroad >= 6 and faction.abroad <= sum(posts) + 2
        rumours = [clue.false for clue in dungeon.clues if not clue.area]
        assert len(rumours) == 6 and 0 < sum(rumours) < 6


def test_rooms_are_stocked_in_the_old_proportions():
    stock = Counter(room.stock for _, room in rooms())
    for name, share in {"empty": 1 / 3, "monster": 1 / 3, "trap": 1 / 6, "special": 1 / 6}.items():
        assert stock[name] / len(rooms()) == pytest.approx(share, abs=0.07)


def test_treasure_traps_and_creatures_follow_the_level():
    within = []
    for dungeon in (dungeon for dungeon in batch() if dungeon.brief.party == 4):
        level, index = dungeon.level, Index(dungeon)
        coins = sum(item.value for r in dungeon.rooms for item in r.treasure if not item.power)
        assert coins == pytest.approx(150 * level * len(dungeon.rooms), rel=0.02)
        assert {trap.damage for trap in dungeon.traps} <= {None, f"{(level + 1) // 2}d6"}
        for room in (room for room in dungeon.rooms if room.encounter):
            kinds = index.fighters(room)
            dice = sum(kind.hit_dice * count for kind, count in kinds)
            within.append(
                dice > 4 * level if room.encounter.fearsome else 2 * level <= dice <= 4 * level
            )
            floor = sum(count * max(5, kind.length_ft) ** 2 for kind, count in kinds)
            assert floor <= len(room.cells) * 25 / 2 or room.encounter.count == 1
    assert statistics.fmean(within) > 0.9
    traps = [trap for dungeon in batch() for trap in dungeon.traps]
    assert sum(trap.damage is None for trap in traps) >= len(traps) / 3


def test_a_plots_own_traps_are_not_set_in_hidden_rooms():
    tables, hidden, in_reach = Path(__file__).parents[2] / "tables", [], []
    for dungeon in batch():
        file = next(tables.glob(f"**/plots/{dungeon.plot.row}.toml"))
        own = {trap["name"] for trap in tomllib.loads(file.read_text("utf-8")).get("trap", [])}
        reached = Index(dungeon).passage.explore().areas
        for trap in dungeon.traps:
            (in_reach if trap.area in reached else hidden).append(trap.name in own)
    assert hidden and not any(hidden) and any(in_reach)


def test_a_seed_names_a_whole_campaign():
    levels = [gen.generate(seed="deep", level=level, rooms=5) for level in (1, 2, 3)]
    assert len({level.theme for level in levels}) == 3
    assert len({level.story.thread.beat for level in levels}) == 3
    for upper, lower in itertools.pairwise(levels):
        assert upper.lock_book == lower.lock_book
        assert upper.story.thread.premise == lower.story.thread.premise
        (down,) = (stairs for stairs in upper.stairs if stairs.kind == "down")
        (way_in,) = (stairs for stairs in lower.stairs if stairs.kind == "entrance")
        assert (down.text, way_in.area) == (way_in.text, "R1")


def test_fixing_one_decision_leaves_the_others_alone(tmp_path):
    (tmp_path / "builders.txt").write_text("Moles dug it, {2d6} of them.\n")
    one = gen.generate(seed=4, level=3, tables=tmp_path)
    (tmp_path / "builders.txt").write_text("Voles dug it.\nShrews dug it.\n")
    other = gen.generate(seed=4, level=3, tables=tmp_path)
    assert one.story.builders.startswith("Moles") and other.story.builders.endswith("dug it.")
    assert (one.title, one.story.factions) == (other.title, other.story.factions)
    assert (one.areas, one.keys, one.traps) == (other.areas, other.keys, other.traps)


def test_a_room_can_be_furnished_or_populated_alone():
    dungeon = gen.generate(seed=2, level=3)
    room = next(r for r in dungeon.rooms if r.encounter and not r.scene)
    dealer = Dealer(BUILT_IN, dungeon.theme)
    stocking = resume_stocking(Request.of(dungeon), dungeon, dealer, 10)
    group, old = room.encounter, [s.text for s in room.sentences if s.kind in ("opening", "sight")]
    dealer.use(room.purpose)
    room.description += " The GM's own words."
    furnish(random.Random(1), stocking, room, RoomRole("monster"))
    assert room.encounter is group and "The GM's own words." in room.description
    assert not any(text in room.description for text in old)
    features = list(room.features)
    populate(random.Random(1), stocking, room, RoomRole("empty"))
    assert room.encounter is None and room.features == features
    assert all(feature.name.lower() in room.description.lower() for feature in features)


@pytest.mark.parametrize(
    ("text", "kept"), [("Bad air: [body save] or faint.", True), ("It is oak.", False)]
)
def test_a_busy_rooms_only_fixture_keeps_a_hazard_and_loses_mere_detail(text, kept):
    ordinary = (room for _, room in rooms() if not room.of_plot)
    room = copy.deepcopy(next(room for room in ordinary if len(room.features) == 1))
    (feature,) = room.features
    feature.role, feature.kind, feature.text = "fixture", "plain", text
    leave_out_details(SimpleNamespace(own_fixtures=set()), room)
    assert feature.text == (text if kept else "")


def test_ten_levels_of_one_seed_share_no_plot_set_piece_or_magic_item():
    levels = [gen.generate(seed="ten", level=level) for level in range(1, 11)]
    scripts = [script.row for level in levels for script in (level.plot, *level.pieces)]
    magic = [t.name for level in levels for room in level.rooms for t in room.treasure if t.power]
    assert len(set(scripts)) == len(scripts) >= 20 and len(set(magic)) == len(magic) > 3


def test_a_clue_names_a_keys_hiding_place_once():
    told = [(d, clue) for d in batch() for clue in d.clues if "{place}" in clue.text.lower()]
    told = [(Index(d), clue) for d, clue in told if clue.kind == "key" and "{where}" in clue.text]
    assert len(told) > 10
    for index, clue in told:
        if holder := index.features.get(index.keys[clue.about].feature):
            assert word_clue(index, clue).count(f"the {holder.name}") <= 1
            assert f"room with the {holder.name}" not in word_clue(index, clue) or (
                holder.name.split()[-1] not in index.keys[clue.about].where
            )


def test_a_keys_clue_is_not_behind_its_own_lock():
    for dungeon in batch():
        index = Index(dungeon)
        for clue in (clue for clue in dungeon.clues if clue.kind == "key" and clue.area):
            doors = [index.locks[id].on for id in index.keys[clue.about].opens]
            shut = [id for id in doors if id in index.doors]
            assert clue.area in index.passage.explore(avoid=shut).areas


def test_a_keys_clue_is_met_before_the_key():
    for dungeon in batch():
        index = Index(dungeon)
        depth = index.rooms_apart(dungeon.entrance)
        for clue in (clue for clue in dungeon.clues if clue.kind == "key" and clue.area):
            room = index.keys[clue.about].area
            assert clue.area in index.passage.explore(avoid=[room]).areas
            assert depth[clue.area] <= depth[room]


def test_every_clue_to_a_worn_key_says_who_has_it():
    clues = [(Index(d), clue) for d in batch() for clue in d.clues if clue.kind == "key"]
    worn = [(index, clue) for index, clue in clues if index.keys[clue.about].bearer]
    assert worn and all(clue.form == "told" for _, clue in worn)
    for index, clue in worn:
        bare = copy.copy(clue)
        bare.text = "They have seen {key} in {place}."
        for told in (clue, bare):
            assert word_clue(index, told).count(index.keys[clue.about].where) == 1


@pytest.mark.parametrize(
    ("place", "holds"),
    [("sunk in one of the oil jars", False), ("in the firebox", False), ("under the lid", True)],
)
def test_a_note_is_not_left_where_it_would_be_ruined(place, holds):
    dungeon = copy.deepcopy(batch()[0])
    room = next(room for room in dungeon.rooms if room.features)
    room.features = [Feature(id="F", name="thing", hide=place)]
    stocking = SimpleNamespace(dungeon=dungeon, index=Index(dungeon), request=Request.of(dungeon))
    assert hiding_place(stocking, room) == ("F", place)
    assert (hiding_place(stocking, room, for_a_note=True)[1] == place) == holds


def test_no_description_only_lists_what_else_is_there():
    assert not any(re.search("There (is|are) also|here too\\.", r.description) for _, r in rooms())


def test_a_key_leaves_a_full_scene_for_a_room_on_the_same_side_of_every_lock():
    dungeon = copy.deepcopy(next(d for d in batch() if d.keys and not d.keys[0].inside))
    key, near = dungeon.keys[0], Passage(dungeon, collapses=dungeon.collapses).explore().areas
    scene = next(r for r in dungeon.rooms if r.id == dungeon.entrance)
    key.area, scene.scene, scene.situation = scene.id, "plot", "word " * 170
    stocking = SimpleNamespace(
        dungeon=dungeon, index=Index(dungeon), request=Request.of(dungeon), reindex=list
    )
    move_keys_from_full_scenes(stocking)
    assert key.area != scene.id and key.area in near
