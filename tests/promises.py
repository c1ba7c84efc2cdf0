"""The five promises, checked on a saved dungeon's JSON by brute force, apart from the generator."""

import networkx as nx


def _ways(data, *, thorough, keys):
    """Where one can step with these locks open, as a directed graph."""
    lock_on = {lock["on"]: lock["id"] for lock in data["locks"]}
    fallen = set() if thorough else {collapse["area"] for collapse in data["collapses"]}
    graph = nx.DiGraph()
    graph.add_nodes_from(area["id"] for area in data["areas"])
    for door in data["doors"]:
        shut = door["state"] == "locked" and lock_on[door["id"]] not in keys
        if shut or (door["kind"] == "secret" and not thorough):
            continue
        for here, there in (door["between"], door["between"][::-1]):
            if there not in fallen and door.get("barred_from", here) == here:
                graph.add_edge(here, there)
    return graph


def explore(data, *, thorough, without=None):
    """The areas reached and the locks opened, going round again while new keys turn up."""
    opened = set()
    while True:
        graph = _ways(data, thorough=thorough, keys=opened)
        seen = nx.descendants(graph, data["entrance"]) | {data["entrance"]}
        found = {
            lock
            for key in data["keys"]
            if key["area"] in seen and key.get("inside") in {None, *opened}
            if without not in key["opens"]
            for lock in key["opens"]
        }
        if found == opened:
            return seen, opened
        opened = found


def broken_promises(data):
    rooms = {area["id"] for area in data["areas"] if area["kind"] == "room"}
    locked = [door for door in data["doors"] if door["state"] == "locked"]
    lock_on = {lock["on"]: lock["id"] for lock in data["locks"]}
    broken = set()
    if data["goal"] == data["entrance"] or data["goal"] not in explore(data, thorough=False)[0]:
        broken.add(1)
    seen, opened = explore(data, thorough=True)
    if len(seen) < len(data["areas"]) or any(lock_on[door["id"]] not in opened for door in locked):
        broken.add(2)
    for door in locked:
        near, _ = explore(data, thorough=False, without=lock_on[door["id"]])
        plain = _ways(data, thorough=False, keys=set())
        for other in data["doors"]:  # A bar that the party can get behind is no bar.
            if other.get("barred_from") in near:
                plain.add_edges_from([other["between"], other["between"][::-1]])
        for start, end in (door["between"], door["between"][::-1]):
            if start in near and nx.has_path(plain, start, end):
                way = nx.shortest_path(plain, start, end, lambda _, there, __: there in rooms)
                broken |= {3} if len(rooms.intersection(way[1:-1])) < 3 else set()
    if len(nx.cycle_basis(nx.Graph([door["between"] for door in data["doors"]]))) < len(rooms) // 8:
        broken.add(4)
    if len(rooms) >= 10 and not (locked and data["traps"] and data["collapses"]):
        broken.add(5)
    return broken
