"""How a level's set pieces, locks and rubble lie between the plot's people.

python -m tests.plots.routes    # over 40 levels of 16 rooms
"""

from collections import Counter

import networkx as nx

import gen
from gen.model.index import Index
from gen.outputs.sheet.run_page import _roams


def ways(dungeon, shut):
    """The areas, joined by all doors but secret ones and those in a state that is `shut`."""
    graph = nx.Graph()
    graph.add_nodes_from(area.id for area in dungeon.areas)
    graph.add_edges_from(
        door.between for door in dungeon.doors if door.kind != "secret" and door.state not in shut
    )
    graph.remove_nodes_from(collapse.area for collapse in dungeon.collapses)
    return graph


def faults(dungeon):
    """The names of those that the level has."""
    plot = {room.id for room in dungeon.rooms if room.scene == "plot"}
    pieces = {room.id for room in dungeon.rooms if room.scene} - plot
    held = {room.id for room in dungeon.rooms if room.encounter}
    peopled = {person.area for person in dungeon.people}
    posts = {room.id for room in dungeon.rooms if room.encounter and room.encounter.faction}
    busy = pieces & (held | peopled | {trap.area for trap in dungeon.traps})
    keyed, unlocked = ways(dungeon, ["barred"]), ways(dungeon, ["barred", "locked", "sealed"])
    unsealed = nx.node_connected_component(ways(dungeon, ["sealed"]), dungeon.entrance)
    homes = plot & (peopled | posts) & unsealed

    def reached(graph, without=()):
        return nx.node_connected_component(nx.restricted_view(graph, without, []), dungeon.entrance)

    corridors = {area.id for area in dungeon.areas if area.kind == "corridor"}
    next_door = {
        beyond
        for home in homes
        for area in nx.node_connected_component(keyed.subgraph(corridors | {home}), home)
        for beyond in keyed[area]
    }
    outside = homes - {dungeon.goal}
    found = {
        "a danger or camp bars the way to a scene": plot & reached(keyed) - reached(keyed, busy),
        "a danger or camp is next door to the plot's people": busy & next_door,
        "a set piece parts the plot's people": homes & reached(keyed) - reached(keyed, pieces),
        "a lock or rubble parts people outside the goal": outside - reached(unlocked),
    }
    return [name for name, rooms in found.items() if rooms]


def door_faults(dungeon):
    """The names of the ways in which its doors disagree with those who use them."""
    rooms, cast = dungeon.rooms, set(dungeon.plot.cast.values())
    scene = {room.id: room.scene for room in rooms}
    peopled = {person.area for person in dungeon.people}
    visited = {scene[room] for room in peopled} - {"", "plot"}
    visited = {room.id for room in rooms if room.scene in visited}
    plot = {room.id for room in rooms if room.scene == "plot"}
    own = {room.id for room in rooms if room.of_plot}
    items = {item.area for item in dungeon.items if item.id in cast}
    groups = {room.id: room.encounter for room in rooms if room.encounter}
    posts = {room for room, group in groups.items() if group.faction}
    used = {dungeon.entrance} | plot | own | items | posts | visited
    keyed, eased = ways(dungeon, ["barred"]), ways(dungeon, ["barred", "stuck"])
    free = ways(dungeon, ["barred", "stuck", "locked", "sealed"])
    unlocked = nx.node_connected_component(ways(dungeon, ["barred", "locked"]), dungeon.entrance)

    def apart(graph, start):
        return {a: n for a, n in nx.shortest_path_length(graph, start).items() if a in used}

    def cut_off_by(room):
        rest = nx.restricted_view(keyed, [room], [])
        return (plot & (peopled | posts)) - nx.node_connected_component(rest, dungeon.entrance)

    index = Index(dungeon)
    roaming = [r for r in groups.keys() - posts if _roams(index, index.areas[r], groups[r])]
    wild = groups.keys() - posts - peopled - {dungeon.entrance}
    found = {
        "a stuck door on a used way": any(apart(keyed, a) != apart(eased, a) for a in used),
        "wanderers with no way out": any(
            not any(nx.has_path(free, room, s.area) for s in dungeon.stairs) for room in roaming
        ),
        "the plot's own room is shut away": any(
            room not in nx.node_connected_component(keyed, dungeon.entrance) for room in own
        ),
        "a lost item is shut away": {room for room in items if not scene[room]} - unlocked,
        "a set piece with people is shut away": visited - unlocked,
        "a wild scene is on the only way to people": any(cut_off_by(r) for r in wild if scene[r]),
        "a lock is on the way to the goal": dungeon.goal not in unlocked,
    }
    return [name for name, is_so in found.items() if is_so]


if __name__ == "__main__":
    levels = [gen.generate(seed=f"routes {n}", level=1 + n % 10, rooms=16) for n in range(40)]
    found = Counter(name for d in levels for name in (*faults(d), *door_faults(d)))
    for name, count in sorted(found.items()):
        print(f"{count} of 40: {name}")
    print(sum(door.state == "stuck" for d in levels for door in d.doors), "stuck doors")
    print(sum(room.of_plot for d in levels for room in d.rooms), "of the plots' own rooms")
