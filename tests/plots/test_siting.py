"""What a set piece needs of its rooms."""

from itertools import pairwise

import networkx as nx
import pytest
from msgspec.structs import replace

import gen
from gen.content.script_library import built_in_script
from gen.content.scripts import SET_PIECES, ScriptKey
from gen.plots.siting import Siting
from tests.batch import batch
from tests.plot_review import level_with
from tests.plots.routes import ways


def script_of(row):
    return built_in_script(ScriptKey(SET_PIECES, None, row))


def rooms_of(dungeon, owner):
    return {room.id for room in dungeon.rooms if room.scene == owner}


def next_door(dungeon, graph, room):
    corridors = {area.id for area in dungeon.areas if area.kind == "corridor"}
    halls = nx.node_connected_component(graph.subgraph(corridors | {room}), room)
    return {beyond for area in halls for beyond in graph[area]} - corridors - {room}


def pieces():
    return [(d, piece.id, script_of(piece.row)) for d in batch() for piece in d.pieces]


def test_each_room_of_an_adjoining_piece_opens_freely_on_the_next():
    adjoining = [each for each in pieces() if each[2].adjoining]
    assert len(adjoining) > 5
    for dungeon, owner, script in adjoining:
        graph = ways(dungeon, ["barred", "locked", "sealed", "stuck"])
        named = {room.name: room.id for room in dungeon.rooms if room.scene == owner}
        for first, second in pairwise(named[scene.name] for scene in script.scene):
            assert second in next_door(dungeon, graph, first)


def test_a_pieces_people_are_behind_no_rubble_lock_or_secret_door():
    met = 0
    for dungeon, owner, script in pieces():
        reach = nx.node_connected_component(ways(dungeon, ["locked", "sealed"]), dungeon.entrance)
        homes = rooms_of(dungeon, owner) & {person.area for person in dungeon.people}
        assert script.way or homes <= reach
        met += len(homes)
    assert met > 10


@pytest.mark.parametrize("seed", range(2))
def test_a_secluded_piece_bars_no_way_and_has_no_neighbours(seed):
    key = ScriptKey(SET_PIECES, None, "three-strokes")
    dungeon = level_with(key, replace(built_in_script(key), secluded=True), seed=seed, rooms=18)
    own = rooms_of(dungeon, next(piece.id for piece in dungeon.pieces if piece.row == key.name))
    graph = ways(dungeon, [])
    round_it = nx.node_connected_component(nx.restricted_view(graph, own, []), dungeon.entrance)
    plot = rooms_of(dungeon, "plot")
    assert plot & nx.node_connected_component(graph, dungeon.entrance) <= round_it
    lived_in = plot & {person.area for person in dungeon.people}
    lived_in |= {r.id for r in dungeon.rooms if r.encounter and not (r.scene or r.faction)}
    assert not any(next_door(dungeon, graph, room) & lived_in for room in own)


def test_a_piece_that_no_rooms_suit_gives_way_to_another(monkeypatch):
    first = next(d for d in batch() if d.pieces and not script_of(d.pieces[0].row).way)
    refused, rooms_for = first.pieces[0].row, Siting.rooms_for
    monkeypatch.setattr(
        Siting,
        "rooms_for",
        lambda self, part, *rest: [] if part.row == refused else rooms_for(self, part, *rest),
    )
    again = gen.generate(seed=first.seed, level=first.level, theme=first.theme)
    assert len(again.pieces) == len(first.pieces)
    assert refused not in [piece.row for piece in again.pieces]
