"""Locks, keys, posts and lost things agree with what the text says of those who live there."""

import copy
import re
from collections import Counter
from functools import cache

import pytest

import gen
from gen.content.script_library import plots
from gen.content.scripts import PLOTS, ScriptKey
from gen.content.tables import BUILT_IN
from gen.model.dungeon import Thread
from gen.model.index import Index
from gen.model.mentions import find_mentions
from gen.model.passage import Passage
from gen.model.wayfinding import place_words
from gen.outputs.sheet.build import make_sheet
from gen.outputs.sheet.cast_lines import person_line
from gen.outputs.sheet.key import entries, without_the_dead
from gen.outputs.sheet.phrases import located
from gen.outputs.sheet.plot_summary import background
from gen.outputs.sheet.run_page import roamers
from gen.pipeline import reroll
from gen.resources import wording
from gen.stocking.hiding import _may_keep
from gen.systems import games
from gen.systems.text import plain
from gen.table_files.report import Report
from gen.table_files.script_files import read_script
from tests.batch import batch
from tests.common import ROOT
from tests.plot_review import level_with


@cache
def levels():
    return [gen.generate(seed=f"sense{n}", level=1, rooms=16) for n in range(10)]


def crypt_levels(name, seeds):
    file = read_script(ROOT / "tables" / "crypt" / PLOTS / f"{name}.toml", PLOTS, Report())
    key = ScriptKey(PLOTS, "crypt", name)
    return [level_with(key, file.script, seed=seed, rooms=16) for seed in range(seeds)]


def with_plot(name):
    file = read_script(ROOT / "tables" / PLOTS / f"{name}.toml", PLOTS, Report())
    return level_with(ScriptKey(PLOTS, None, name), file.script, rooms=16)


def before_locks(dungeon):
    sealed = copy.deepcopy(dungeon)
    for door in (door for door in sealed.doors if door.state == "sealed"):
        door.state = "free"
    return Passage(sealed, collapses=sealed.collapses).explore().areas


def test_a_usual_level_has_few_keys_and_its_people_are_seldom_behind_a_lock():
    assert sum(len(dungeon.keys) for dungeon in levels()) <= 2 * len(levels())
    free = Counter()
    for dungeon in levels():
        near = before_locks(dungeon)
        unopened = Passage(dungeon, collapses=dungeon.collapses).explore().areas
        script = plots(BUILT_IN, dungeon.theme)[dungeon.plot.row]
        # An open road may end in a sealed way. Any other goal is behind that or a lock.
        is_open = script.open_road or script.beasts
        assert dungeon.goal in near if is_open else dungeon.goal not in unopened
        loose = (scene for scene in script.scene if scene.at in ("near", "anywhere", "end"))
        scenes = {dungeon.plot.cast.get(scene.id) for scene in loose}
        free.update(person.area in near for person in dungeon.people if person.area in scenes)
    assert free[True] > 10 * free[False]


def test_nobody_wears_the_key_to_a_rivals_hall_nor_to_a_lock_beyond_reach():
    def has_goal_locked(dungeon):
        locked = [door.id for door in dungeon.doors if door.state == "locked"]
        return dungeon.goal not in Index(dungeon).passage.explore(avoid=locked).areas

    suitable = (d for d in levels() if len(d.keys) == 1 and d.story.factions)
    dungeon = copy.deepcopy(next(filter(has_goal_locked, suitable)))
    (key,), faction, index = dungeon.keys, dungeon.story.factions[0], Index(dungeon)
    leader, first, hall = index.people[faction.leader.person], dungeon.rooms[0], dungeon.goal
    for room in dungeon.rooms:
        room.faction = ""
    leader.area, index.areas[hall].faction = hall, faction.id
    assert _may_keep(Index(dungeon), first, faction, key)
    leader.area, index.areas[hall].faction = first.id, "rivals"
    assert not _may_keep(Index(dungeon), first, faction, key)


def test_no_dry_room_lies_below_a_flooded_scene():
    dungeons = crypt_levels("the-saints-hands", 6)
    assert any(room.elevation_ft for dungeon in dungeons for room in dungeon.rooms)
    for dungeon in dungeons:
        wet = {room.elevation_ft for room in dungeon.rooms if room.name == "Sluice Chamber"}
        assert wet == {min(room.elevation_ft for room in dungeon.rooms)}


def test_a_plots_mechanism_is_reached_without_forcing_a_stuck_door():
    for dungeon in crypt_levels("the-coffin-bells", 6):
        bellows = next(room for room in dungeon.rooms if room.name == "Bellows Room")
        stuck = [door.id for door in dungeon.doors if door.state == "stuck"]
        assert bellows.id in Index(dungeon).passage.explore(avoid=stuck).areas


def test_a_post_at_level_one_is_more_than_one_member():
    groups = [room.encounter for dungeon in levels() for room in dungeon.rooms if room.encounter]
    counts = [group.count for group in groups if group.faction]
    assert len(counts) > 10 and counts.count(1) <= len(counts) // 10


def loose_items():
    """Each item of an ordinary room, with the room and the bold words of its opening."""
    for dungeon in levels():
        index = Index(dungeon)
        openings = {entry.id: entry.description for entry in entries(games.find("errant")(index))}
        for item in (i for i in dungeon.items if not index.areas[i.area].scene and not i.bearer):
            bold = [span.text for span in openings[item.area] if span.style == "bold"]
            yield item, index.areas[item.area], bold


def test_an_ordinary_rooms_opening_has_each_item_or_what_hides_it_in_bold():
    found = list(loose_items())
    assert len(found) > 8
    for item, _, bold in found:
        assert any(item.name.endswith(words) or item.where.endswith(words) for words in bold)


def test_an_item_that_has_gone_is_not_shown():
    dungeon = copy.deepcopy(next(d for d in levels() if "item" in sentence_kinds(d)))
    room, sight = next((r, s) for r in dungeon.rooms for s in r.sentences if s.kind == "item")
    assert sight.text in without_the_dead(games.find("errant")(Index(dungeon)), room)
    next(item for item in dungeon.items if item.id == sight.of).area = dungeon.goal
    assert sight.text not in without_the_dead(games.find("errant")(Index(dungeon)), room)


def sentence_kinds(dungeon):
    return {sentence.kind for room in dungeon.rooms for sentence in room.sentences}


def test_a_reroll_leaves_a_fixed_thing_where_it_is():
    dungeon = copy.deepcopy(levels()[0])
    room = next(room for room in dungeon.rooms if not room.scene)
    item = dungeon.items[0]
    item.area, item.feature, item.bearer, item.where = room.id, "", "", "cut into the ceiling"
    assert reroll(dungeon, [room.number], None, BUILT_IN).items[0].where == "cut into the ceiling"


def test_a_beast_plot_has_beasts_whose_posts_point_from_their_own_rooms():
    dungeon = with_plot("live-bait")
    (faction,) = dungeon.story.factions[:1]
    assert faction.mute and any(re.search(r"toward room \d", post) for post in faction.posts)
    for _ in range(4):
        posts = [r for r in dungeon.rooms if r.faction and not r.scene]
        dungeon = reroll(dungeon, [r.number for r in posts], None, BUILT_IN)
        for room in (room for room in dungeon.rooms if room.encounter):
            assert not re.search(r"this very room|room \d", room.encounter.doing)


def test_a_scripts_own_who_outranks_the_dealt_manner():
    dungeon = with_plot("the-late-lamented")
    leader = Index(dungeon).people[dungeon.story.factions[0].leader.person]
    assert leader.who.startswith("playing dead")


def test_the_plots_plain_words_take_no_room_from_a_set_piece():
    dungeon = copy.deepcopy(levels()[0])
    index = Index(dungeon)
    id = next(id for id in dungeon.pieces[0].cast.values() if id in index.features)
    index.features[id].name, said = "hatbox", "Leave in the hatbox."

    def printed():
        dungeon.mentions = find_mentions(dungeon)
        return plain(located(games.find("errant")(Index(dungeon)), said))

    assert printed() == f"Leave in the hatbox ({index.homes[id].number})."
    dungeon.plot.truth += f" {said}"
    assert printed() == said


def test_a_group_comes_after_its_rooms_opening():
    dungeon = levels()[0]
    sheet = make_sheet(games.find("errant")(Index(dungeon)), alone=True)
    (entry,) = (entry for entry in sheet.entries if entry.id == dungeon.goal)
    goal = Index(dungeon).areas[dungeon.goal]
    assert plain(entry.description).startswith(f"{goal.sentences[0].text} {goal.encounter.count} ")


@pytest.mark.parametrize(
    ("premise", "leader"),
    [
        ("an ogre chief called Big Mog rules orcs in a ruined temple", "Big Mog"),
        ("a chief called Big Mog leads goblins", "Big Mog"),
        ("a necromancer and her cultists hold an old crypt", "Ilvane Morrow"),
    ],
)
def test_the_leader_is_who_the_premise_says(premise, leader):
    assert gen.generate(seed=1, premise=premise, rooms=4).story.factions[0].leader.name == leader


def test_an_owlbear_that_lairs_in_a_temple_is_the_only_such_bear_there():
    dungeon = gen.generate(seed=1, level=4, premise="an owlbear lairs in a temple", rooms=16)
    names = {creature.name for creature in dungeon.creatures}
    assert dungeon.theme == "temple" and "owlbear" in names and "beaked bear" not in names


def test_beasts_are_not_said_to_pick_locks():
    def notes(dungeon):
        blocks = background(games.find("errant")(Index(dungeon)), dungeon.plot, alone=True)
        return plain(next(block for block in blocks if block.title == "Background").lines[-1])

    dungeon = copy.deepcopy(levels()[0])
    assert "pick the locks" in notes(dungeon) and "beasts" not in notes(dungeon)
    dungeon.story.factions[0].mute = True
    assert "The beasts get round locks" in notes(dungeon)


def test_a_thing_that_only_tells_of_someone_is_not_of_use_on_them():
    dungeon = copy.deepcopy(levels()[0])
    item, person = dungeon.items[0], dungeon.people[0]
    item.name, item.answers = "a dusty bedroll", [person.id]

    def printed():
        return plain(person_line(games.find("errant")(Index(dungeon)), person))

    assert "a dusty bedroll" in printed()
    dungeon.story.thread = Thread(name="The Long Way", carrier=item.id)
    assert "a dusty bedroll" not in printed()


def test_a_lost_thing_lies_in_view_only_where_no_faction_would_have_seen_it():
    in_view = {line.partition(";")[0].split(" {")[0] for line in wording("stocking")["in_view"]}
    shown = Counter(
        bool(room.faction)
        for dungeon in batch()
        for room in dungeon.rooms
        for s in room.sentences
        if s.kind == "item" and s.text.lower().startswith(tuple(in_view))
    )
    assert shown[False] and not shown[True]


def test_a_key_seldom_lies_in_the_room_of_its_own_door():
    at_the_door = []
    for dungeon in batch():
        index = Index(dungeon)
        for key in dungeon.keys:
            for door in filter(None, (index.doors.get(index.locks[id].on) for id in key.opens)):
                rooms = [room.id for id in door.between for room in index.rooms_at(index.areas[id])]
                at_the_door.append(key.area in rooms)
    assert len(at_the_door) > 20 and sum(at_the_door) / len(at_the_door) < 0.08


def test_no_room_is_told_by_a_stream_that_runs_through_others_too():
    told = [
        (place_words(Index(dungeon), room, said=" ".join(own)), course.name)
        for dungeon in levels()
        for room in dungeon.rooms
        for course in (feature for feature in room.features if feature.course)
        for own in [[feature.name for feature in room.features if not feature.course]]
    ]
    assert told and not any(words == f"the room with the {name}" for words, name in told)


def test_no_fire_burns_in_an_ordinary_room_that_nobody_holds():
    fires = [
        (room, dungeon)
        for dungeon in batch()
        for room in dungeon.rooms
        for feature in room.features
        if feature.prop in ("forge", "hearth", "furnace", "brazier", "torch")
        and feature.light != "dark"
        and feature.role == "fixture"
        and not (room.scene or room.of_plot)
    ]
    assert fires
    assert all(room.faction or Index(dungeon).people_in[room.id] for room, dungeon in fires)


def test_a_plots_own_trap_is_never_old():
    traps = [
        trap
        for dungeon in batch()
        for own in [{row.name for row in plots(BUILT_IN, dungeon.theme)[dungeon.plot.row].trap}]
        for trap in dungeon.traps
        if trap.name in own
    ]
    assert len(traps) > 20 and not any(trap.old for trap in traps)


def test_a_depth_with_nothing_else_to_tell_is_given_in_the_description():
    found = 0
    for dungeon in batch():
        bare = [
            (room, feature)
            for room in dungeon.rooms
            for feature in room.features
            if feature.course and feature.kind == "water" and not feature.text
        ]
        key = {e.id: e for e in entries(games.find("errant")(Index(dungeon)))} if bare else {}
        for room, feature in bare:
            found += 1
            assert f"({feature.feet} ft deep" in plain(key[room.id].description)
            assert not any(
                plain(line).lower().startswith(feature.name) for line in key[room.id].lines
            )
    assert found


def test_every_system_gives_figures_for_a_person_who_has_none():
    dungeon = next(d for d in batch() if any(not person.creature for person in d.people))
    for name in ("errant", "ose", "5e", "cairn", "carcosa", "falchion", "echoes"):
        last = plain(roamers(games.find(name)(Index(dungeon)))[0].lines[-1])
        assert last.startswith("Anyone with no figures") and re.search(r"\d", last)


def test_a_plots_own_creatures_lair_behind_no_secret_door_or_collapse():
    lairs = [
        (room, Index(dungeon))
        for dungeon in batch()
        for room in dungeon.rooms
        if room.encounter and not room.scene and not room.encounter.faction
        if room.encounter.creature in dungeon.plot.cast.values()
    ]
    assert lairs and all(room.id in index.passage.explore().areas for room, index in lairs)
