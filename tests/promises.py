"""The seven promises, checked on a dungeon's JSON by brute force, apart from the generator."""

import networkx as nx


def _ways(data, *, thorough, keys):
    """Where one can step with these locks open, as a directed graph."""
    lock_on = {lock["on"]: lock["id"] for lock in data["locks"]}
    fallen = set() if thorough else {collapse["area"] for collapse in data["collapses"]}
    graph = nx.DiGraph()
    graph.add_nodes_from(area["id"] for area in data["areas"])
    for door in data["doors"]:
        shut = door["state"] == "locked" and lock_on[door["id"]] not in keys
        shut = shut or (door["state"] == "sealed" and door["id"] not in keys)
        if shut or (door["kind"] == "secret" and not thorough):
            continue
        for here, there in (door["between"], door["between"][::-1]):
            if there not in fallen and door.get("barred_from", here) == here:
                graph.add_edge(here, there)
    return graph


def explore(data, *, thorough, without=None):
    """The areas reached and the locks, items and mechanisms had, going round again for more."""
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
        found |= {item["id"] for item in data.get("items", []) if item["area"] in seen}
        for mechanism in data.get("mechanisms", []):
            if mechanism["area"] in seen and opened.issuperset(mechanism.get("needs", [])):
                found |= {mechanism["id"], *(change["target"] for change in mechanism["changes"])}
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
    if any(
        thing["id"] not in opened
        for kind in ("items", "mechanisms")
        for thing in data.get(kind, [])
    ):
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
    return broken | (_broken_by_the_plot(data) if data["format"] > 1 else set())


def _broken_by_the_plot(data):
    rooms = [area for area in data["areas"] if area["kind"] == "room"]
    goal, plot = next(room for room in rooms if room["id"] == data["goal"]), data["plot"]
    features = {feature["id"] for feature in goal.get("features", [])}
    moves = [move for move in plot["climax"]["moves"] if move["feature"] in features]
    counts = len(moves), len(plot["clock"]), len(plot["endings"])
    is_held = goal.get("encounter") or any(p["area"] == goal["id"] for p in data["people"])
    has_climax = is_held and plot["climax"]["without_a_fight"] and min(counts) >= 2
    home = {
        thing["id"]: room["id"] for room in rooms for thing in (room, *room.get("features", []))
    }
    home |= {thing["id"]: thing["area"] for thing in (*data["traps"], *data["people"])}
    reaches_far = any(
        home.get(change["target"], mechanism["area"]) != mechanism["area"]
        for mechanism in data.get("mechanisms", [])
        for change in mechanism["changes"]
    )
    informed = any(p.get("knows") and p["area"] != goal["id"] for p in data["people"])
    scenes = sum("scene" in room for room in rooms) / len(rooms)
    is_linked = reaches_far and informed and scenes >= (0.4 if len(rooms) <= 30 else 0.25)
    return (set() if has_climax else {6}) | (set() if is_linked or len(rooms) < 10 else {7})
