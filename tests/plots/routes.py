"""How a level's set pieces, locks and rubble lie between the plot's people.

python -m tests.plots.routes    # over 40 levels of 16 rooms
"""

from collections import Counter

import networkx as nx

import gen


def _ways(dungeon, shut):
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
    keyed, unlocked = _ways(dungeon, ["barred"]), _ways(dungeon, ["barred", "locked", "sealed"])
    unsealed = nx.node_connected_component(_ways(dungeon, ["sealed"]), dungeon.entrance)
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


if __name__ == "__main__":
    levels = (gen.generate(seed=f"routes {n}", level=1 + n % 10, rooms=16) for n in range(40))
    for name, count in sorted(Counter(name for d in levels for name in faults(d)).items()):
        print(f"{count} of 40: {name}")
