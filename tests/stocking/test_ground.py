"""Who lives where, and who leads whom, makes sense."""

import copy
import re

import networkx as nx

from gen.chance import read_dice
from gen.content.script_library import plots
from gen.content.scripts import PLOTS, ScriptKey
from gen.content.tables import BUILT_IN
from gen.model.challenge import xp_of
from gen.model.index import Index
from gen.model.plot import Item
from gen.outputs.sheet.run_page import _roams
from gen.stocking.territory import mark_territory
from tests.batch import batch
from tests.plot_review import level_with
from tests.stocking.test_good_sense import with_plot


def blows(creature):
    dice = [(a.count, read_dice(a.damage)) for a in creature.attacks if not a.alternative]
    return [d.number * (d.sides + 1) / 2 + d.bonus for n, d in dice if d for _ in range(n)]


def walks(dungeon, *, without=(), states=("free", "stuck")):
    """Through doors that anyone can open."""
    graph = nx.Graph(d.between for d in dungeon.doors if d.state in states and d.kind != "secret")
    graph.remove_nodes_from([*without, *(collapse.area for collapse in dungeon.collapses)])
    return graph


def theme_lairs():
    for dungeon in batch():
        for room in (r for r in dungeon.rooms if r.encounter and not (r.scene or r.faction)):
            if room.encounter.creature not in dungeon.plot.cast.values():
                yield dungeon, room


def test_a_chief_outclasses_one_follower():
    checked = 0
    for dungeon in [*batch(), with_plot("terms-of-surrender")]:
        kinds = Index(dungeon).creatures
        for faction in dungeon.story.factions:
            chief, follower = kinds[faction.leader.creature], kinds[faction.creature]
            if chief is follower and not faction.row:  # The plot's writer made them equals.
                continue
            checked += 1
            assert max(blows(chief)) >= max(blows(follower)), chief.name
            assert sum(blows(chief)) > sum(blows(follower)), chief.name
            if dungeon.level * dungeon.brief.party >= 4:
                worth = [xp_of(kind.hit_dice, dungeon.level) for kind in (chief, follower)]
                assert chief.hit_dice > follower.hit_dice and worth[0] > worth[1], chief.name
            else:
                assert chief.hit_point_modifier > 0 or chief.hit_dice > follower.hit_dice
    assert checked > 20


def test_a_boss_of_many_attacks_hits_harder_than_its_vermin():
    key = ScriptKey(PLOTS, "caves", "snow-in-june")
    dungeon = level_with(key, plots(BUILT_IN, "caves")[key.name], level=2, rooms=16)
    tick = next(kind for kind in dungeon.creatures if kind.name == "bear tick")
    bear = max(dungeon.creatures, key=lambda kind: ("bear" in kind.name.lower(), kind.length_ft))
    assert max(blows(bear)) > max(blows(tick))


def test_a_lair_next_to_people_is_held_in_and_one_better_fled_has_a_tie_to_them():
    beside = 0
    for dungeon, room in theme_lairs():
        index, group = Index(dungeon), room.encounter
        near = [index.areas[id] for id in index.rooms_apart(room.id, 1)]
        if any(area.faction or index.people_in[area.id] for area in near):
            beside += 1
            assert group.shut_in
        if re.search("spiked|wedge|nailed|jammed", group.shut_in):
            assert {door.state for door, _ in index.exits[room.id]} == {"stuck"}
        is_known = room.id in index.passage.explore().areas
        if not is_known:
            assert not group.standing
        if group.fearsome and is_known and not group.shut_in:
            folk = ["the locals", *(faction.name.lower() for faction in dungeon.story.factions)]
            assert any(name in f"{group.shut_in} {group.standing}".lower() for name in folk)
    assert beside > 3


def test_nothing_wanders_from_behind_a_lock():
    locked_in = 0
    for dungeon in batch():
        index, graph = Index(dungeon), walks(dungeon, states=("free", "stuck", "barred"))
        graph.add_nodes_from(area.id for area in dungeon.areas)
        for room in (r for r in dungeon.rooms if r.encounter and not r.encounter.faction):
            if not any(nx.has_path(graph, room.id, stairs.area) for stairs in dungeon.stairs):
                locked_in += 1
                assert not _roams(index, room, room.encounter)
    assert locked_in > 5


def test_a_faction_can_walk_to_all_its_ground_and_has_something_there():
    held = 0
    for dungeon in batch():
        index = Index(dungeon)
        for faction in dungeon.story.factions:
            seat = index.people[faction.leader.person].area
            own = [room for room in dungeon.rooms if room.faction == faction.id]
            ground = [room for room in own if not room.scene and room.id != seat]
            homes = {seat, *(room.id for room in own if room.scene)}
            hostile = [r.id for r in dungeon.rooms if r.encounter and r not in own and r.id != seat]
            # One that is locked in with no other room has a post outside its own door.
            states = ("free", "stuck") if ground[1:] else ("free", "stuck", "locked")
            graph = walks(dungeon, without=hostile, states=states)
            for room in ground:
                held += 1
                assert homes & nx.node_connected_component(graph, room.id), (dungeon.seed, room.id)
                assert room.encounter or any(s.of == faction.id for s in room.sentences)
    assert held > 20


def test_a_plots_hidden_item_lies_in_nobodys_post_or_lair():
    hidden = [
        room
        for dungeon in batch()
        for room in dungeon.rooms
        if not room.scene
        and any(i.area == room.id and i.id in dungeon.plot.cast.values() for i in dungeon.items)
    ]
    assert len(hidden) > 20 and not any(room.encounter and not room.faction for room in hidden)
    # A faction with nowhere else to be may take one.
    assert sum(bool(room.faction) for room in hidden) <= len(hidden) / 20


def test_no_post_holds_the_only_way_to_an_unguarded_thing_that_its_faction_wants():
    dungeon = next(d for d in batch() if any(cut_off(d)))
    post, beyond = next(cut_off(dungeon))
    dungeon = copy.deepcopy(dungeon)
    faction = next(f for f in dungeon.story.factions if f.id == post.faction)
    dungeon.items.append(Item(id="I99", name="the tin whistle", area=beyond, where="", answers=[]))
    faction.want = "the tin whistle"
    index = Index(dungeon)
    rooms = [room for room in index.rooms if not room.scene]
    for room in rooms:
        room.faction = ""
    mark_territory(index, rooms, [])
    assert index.areas[post.id].faction != faction.id


def cut_off(dungeon):
    """Each ordinary post, with each empty room to which it is the only way."""
    states = ("free", "stuck", "locked", "barred", "sealed")
    whole = nx.node_connected_component(walks(dungeon, states=states), dungeon.entrance)
    for post in (
        r for r in dungeon.rooms if r.faction and not r.scene and r.id != dungeon.entrance
    ):
        graph = walks(dungeon, without=[post.id], states=states)
        lost = whole - nx.node_connected_component(graph, dungeon.entrance)
        yield from ((post, r.id) for r in dungeon.rooms if r.id in lost and not r.encounter)
