"""The room graph: areas are its nodes, and doors its edges, keyed by their ids."""

from typing import TYPE_CHECKING

from gen.model.dungeon import Dungeon

if TYPE_CHECKING:
    import networkx as nx


def room_graph(dungeon: Dungeon) -> "nx.MultiGraph[str]":
    import networkx as nx

    graph: nx.MultiGraph[str] = nx.MultiGraph()
    graph.add_nodes_from(area.id for area in dungeon.areas)
    for door in dungeon.doors:
        graph.add_edge(*door.between, key=door.id)
    return graph
